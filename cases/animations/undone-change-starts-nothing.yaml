title: A change of style that is undone before styles are computed starts no transition
rules: [animation-events]
html: |
  <p style="transition: opacity 1ms">Text</p>
source: |
  const text = document.querySelector('p');
  text.addEventListener('transitionrun', () => console.log('transitionrun'));
  getComputedStyle(text).opacity;
  text.style.opacity = 0;
  queueMicrotask(() => (text.style.opacity = 1));
  requestAnimationFrame(() => console.log('frame callback'));
expect:
  browser: [frame callback]
