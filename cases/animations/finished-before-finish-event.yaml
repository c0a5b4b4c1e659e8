title: Finishing an animation fulfils its promise at once, and fires finish in the next frame
rules: [animation-events, rendering-order]
html: |
  <p>Text</p>
source: |
  const animation = document.querySelector('p').animate({ opacity: 0 }, 100_000);
  animation.addEventListener('finish', () => console.log('finish event'));
  animation.finished.then(() => console.log('finished'));
  animation.finish();
  queueMicrotask(() => console.log('microtask'));
  requestAnimationFrame(() => console.log('frame callback'));
expect:
  browser: [finished, microtask, finish event, frame callback]
