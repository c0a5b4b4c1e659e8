title: A transition that is cancelled during its delay fires run and cancel, and no start
rules: [animation-events]
html: |
  <p style="transition: opacity 1s 100s">Text</p>
source: |
  const text = document.querySelector('p');
  for (const type of ['transitionrun', 'transitionstart', 'transitioncancel']) text.addEventListener(type, () => console.log(type));
  text.addEventListener('transitionrun', () => setTimeout(() => (text.style.transition = 'none')));
  getComputedStyle(text).opacity;
  text.style.opacity = 0;
expect:
  browser: [transitionrun, transitioncancel]
