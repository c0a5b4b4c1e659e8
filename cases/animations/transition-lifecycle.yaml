title: A transition fires run, start and end, in that order
rules: [animation-events]
html: |
  <p style="transition: opacity 1ms">Text</p>
source: |
  const text = document.querySelector('p');
  for (const type of ['transitionrun', 'transitionstart', 'transitionend']) text.addEventListener(type, () => console.log(type));
  getComputedStyle(text).opacity;
  text.style.opacity = 0;
  console.log('script');
expect:
  browser: [script, transitionrun, transitionstart, transitionend]
