title: A paint follows the resize observers, and precedes the intersection callbacks
rules: [paint, resize-observers, intersection-observers]
html: |
  <div style="width: 10px; height: 10px"></div><p>start</p>
watch: {paint: p}
source: |
  const box = document.querySelector('div');
  const label = document.querySelector('p');
  label.textContent = 'script';
  new IntersectionObserver(() => console.log('intersection')).observe(box);
  new ResizeObserver(() => {
    console.log('resize');
    label.textContent = 'resized';
  }).observe(box);
expect:
  browser: [resize, '[paint] resized', intersection]
