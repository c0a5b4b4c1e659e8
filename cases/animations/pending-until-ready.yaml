title: A new animation is pending until its ready promise fulfils
rules: [animation-events]
html: |
  <p>Text</p>
source: |
  const animation = document.querySelector('p').animate({ opacity: 0 }, 100_000);
  animation.ready.then(() => {
    console.log('ready', animation.pending);
    animation.finish();
  });
  console.log('script', animation.pending);
expect:
  browser: [script true, ready false]
