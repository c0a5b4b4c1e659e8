title: An intersection observer is called after the frame callbacks and resize observers
rules: [intersection-observers, rendering-order]
html: |
  <div style="width: 10px; height: 10px"></div>
source: |
  const box = document.querySelector('div');
  new IntersectionObserver(() => console.log('intersection')).observe(box);
  new ResizeObserver(() => console.log('resize')).observe(box);
  requestAnimationFrame(() => console.log('frame callback'));
expect:
  browser: [frame callback, resize, intersection]
