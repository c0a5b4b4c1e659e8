title: A frame callback requested by a scroll listener runs in the same frame
rules: [rendering-order, animation-frames]
notes: So no task comes between them, and throttling a scroll listener this way saves nothing.
html: |
  <div style="overflow: auto; height: 50px"><div style="height: 500px"></div></div>
source: |
  const box = document.querySelector('div');
  onmessage = () => console.log('message');
  box.addEventListener('scroll', () => {
    console.log('scroll');
    postMessage('', '*');
    requestAnimationFrame(() => console.log('frame callback'));
  });
  box.scrollTop = 10;
expect:
  browser: [scroll, frame callback, message]
