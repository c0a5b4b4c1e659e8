title: When an animation runs out, the reactions of its promise run before its finish event
rules: [animation-events]
html: |
  <p>Text</p>
source: |
  const animation = document.querySelector('p').animate({ opacity: 0 }, 1);
  animation.addEventListener('finish', () => console.log('finish event'));
  animation.finished.then(() => console.log('finished'));
expect:
  browser: [finished, finish event]
