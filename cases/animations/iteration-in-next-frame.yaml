title: Seeking into a later iteration fires one iteration event, in the next frame
rules: [animation-events]
html: |
  <style>@keyframes fade { to { opacity: 0 } }</style><p>Text</p>
source: |
  const text = document.querySelector('p');
  text.addEventListener('animationiteration', () => console.log('animationiteration'));
  text.addEventListener('animationstart', () => setTimeout(() => {
    text.getAnimations()[0].currentTime = 3500;
    console.log('seeked');
    requestAnimationFrame(() => console.log('frame callback'));
  }));
  text.style.animation = 'fade 1s 10 paused';
expect:
  browser: [seeked, animationiteration, frame callback]
