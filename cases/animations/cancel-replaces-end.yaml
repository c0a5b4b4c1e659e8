title: Removing a running animation fires cancel in a later frame, and no end
rules: [animation-events]
html: |
  <style>@keyframes fade { to { opacity: 0 } }</style><p>Text</p>
source: |
  const text = document.querySelector('p');
  for (const type of ['animationcancel', 'animationend']) text.addEventListener(type, () => console.log(type));
  text.addEventListener('animationstart', () => setTimeout(() => {
    text.style.animation = '';
    text.getAnimations();
    console.log('removed');
  }));
  text.style.animation = 'fade 100s';
expect:
  browser: [removed, animationcancel]
