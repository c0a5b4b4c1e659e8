title: An observer that resizes its own element raises an error, and waits a frame
rules: [resize-observers, error-reporting]
html: |
  <div style="width: 10px; height: 10px"></div>
source: |
  const box = document.querySelector('div');
  addEventListener('error', () => console.log('error'));
  new ResizeObserver(([{ contentRect }]) => {
    console.log('width ' + contentRect.width);
    if (contentRect.width === 20) return;
    box.style.width = '20px';
    requestAnimationFrame(() => console.log('next frame'));
  }).observe(box);
expect:
  browser: [width 10, error, next frame, width 20]
