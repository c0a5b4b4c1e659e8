title: Scrolling in a frame callback fires its event in the next frame
rules: [rendering-order, resize-observers]
html: |
  <div style="overflow: auto; height: 50px"><div style="height: 500px"></div></div>
source: |
  const box = document.querySelector('div');
  box.addEventListener('scroll', () => console.log('scroll'));
  requestAnimationFrame(() => {
    box.scrollTop = 10;
    new ResizeObserver(() => console.log('this frame')).observe(box);
    requestAnimationFrame(() => console.log('next frame'));
  });
expect:
  browser: [this frame, scroll, next frame]
