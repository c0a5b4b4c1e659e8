title: Scrolling twice fires one scroll event, in the next frame and ahead of its callbacks
rules: [rendering-order, microtask-checkpoint]
html: |
  <div style="overflow: auto; height: 50px"><div style="height: 500px"></div></div>
source: |
  const box = document.querySelector('div');
  requestAnimationFrame(() => console.log('frame callback'));
  box.addEventListener('scroll', () => {
    console.log('scroll to ' + box.scrollTop);
    queueMicrotask(() => console.log('microtask'));
  });
  box.scrollTop = 10;
  box.scrollTop = 20;
  console.log('script');
expect:
  browser: [script, scroll to 20, microtask, frame callback]
