title: An animation's start event fires in a frame, ahead of its callbacks
rules: [animation-events, rendering-order]
html: |
  <style>@keyframes fade { to { opacity: 0 } }</style><p>Text</p>
source: |
  const text = document.querySelector('p');
  text.addEventListener('animationstart', () => {
    console.log('animationstart');
    setTimeout(() => console.log('timer'));
    requestAnimationFrame(() => console.log('frame callback'));
    queueMicrotask(() => console.log('microtask'));
  });
  requestAnimationFrame(() => setTimeout(() => {
    text.style.animation = 'fade 1s paused';
    console.log('started');
  }));
expect:
  browser: [started, animationstart, microtask, frame callback, timer]
