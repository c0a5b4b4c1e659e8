title: Cancelling an animation rejects its promise at once, and fires cancel in the next frame
rules: [animation-events, rendering-order]
html: |
  <p>Text</p>
source: |
  const animation = document.querySelector('p').animate({ opacity: 0 }, 100_000);
  animation.addEventListener('cancel', () => console.log('cancel event'));
  animation.finished.catch((error) => console.log(error.name));
  animation.cancel();
  queueMicrotask(() => console.log('microtask'));
  requestAnimationFrame(() => console.log('frame callback'));
expect:
  browser: [AbortError, microtask, cancel event, frame callback]
