title: An animation that a finished one replaces fires remove in the next frame
rules: [animation-events]
html: |
  <p>Text</p>
source: |
  const text = document.querySelector('p');
  const [older, newer] = [0, 1].map((opacity) => text.animate({ opacity }, { duration: 1000, fill: 'forwards' }));
  older.addEventListener('remove', () => console.log('remove', older.replaceState));
  older.finish();
  newer.finish();
  console.log('script', older.replaceState);
expect:
  browser: [script active, remove removed]
