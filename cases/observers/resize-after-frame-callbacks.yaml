title: A resize observer runs after the frame callbacks, and sees their changes
rules: [resize-observers, rendering-order, microtask-checkpoint]
html: |
  <div style="width: 10px; height: 10px"></div>
source: |
  const box = document.querySelector('div');
  new ResizeObserver(([entry]) => console.log('width ' + entry.contentRect.width)).observe(box);
  requestAnimationFrame(() => {
    box.style.width = '20px';
    queueMicrotask(() => console.log('microtask'));
    console.log('frame callback');
  });
expect:
  browser: [frame callback, microtask, width 20]
