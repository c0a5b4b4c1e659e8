title: Two changes of a window's size in one task fire one resize event
rules: [window-changes, rendering-order]
files:
  child.html: |
    <!doctype html><body style="height: 1000px">
source: |
  const keepAlive = setTimeout(() => {}, 5000);
  const frame = Object.assign(document.createElement('iframe'), { src: 'child.html', width: 100 });
  const finish = () => {
    console.log('frame callback');
    clearTimeout(keepAlive);
    setTimeout(() => frame.remove());
  };
  const afterFrame = (view) => new Promise((resolve) => view.requestAnimationFrame(() => setTimeout(resolve)));
  frame.onload = async () => {
    const view = frame.contentWindow;
    await afterFrame(view);
    await afterFrame(view);
    view.addEventListener('resize', () => console.log(`resize to ${view.innerWidth}`));
    for (const width of [200, 300]) {
      frame.width = width;
      view.document.body.getBoundingClientRect();
    }
    view.requestAnimationFrame(finish);
  };
  document.body.append(frame);
expect:
  browser: [resize to 300, frame callback]
