title: Animations that start together fire their events in tree order
rules: [animation-events]
html: |
  <style>@keyframes fade { to { opacity: 0 } }</style><p id="upper">Text</p><p id="lower">Text</p>
source: |
  addEventListener('animationstart', ({ target }) => console.log(target.id));
  for (const id of ['lower', 'upper']) document.getElementById(id).style.animation = 'fade 1s paused';
expect:
  browser: [upper, lower]
