title: An animation with no duration still fires start and then end
rules: [animation-events]
html: |
  <style>@keyframes fade { to { opacity: 0 } }</style><p>Text</p>
source: |
  const text = document.querySelector('p');
  for (const type of ['animationstart', 'animationend']) text.addEventListener(type, () => console.log(type));
  text.style.animation = 'fade 0s';
  console.log('script');
expect:
  browser: [script, animationstart, animationend]
