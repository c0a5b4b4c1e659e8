title: No task comes between a frame callback and that frame's resize observers
rules: [resize-observers, rendering-order]
html: |
  <div style="width: 10px; height: 10px"></div>
source: |
  onmessage = () => console.log('message');
  requestAnimationFrame(() => {
    postMessage('', '*');
    new ResizeObserver(() => console.log('resize')).observe(document.querySelector('div'));
    console.log('frame callback');
  });
expect:
  browser: [frame callback, resize, message]
