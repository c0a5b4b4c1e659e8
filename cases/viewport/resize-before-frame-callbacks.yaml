title: A window's resize event fires in the next frame, ahead of its callbacks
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
    view.addEventListener('resize', () => {
      console.log('resize');
      queueMicrotask(() => console.log('microtask'));
    });
    frame.width = 300;
    view.document.body.getBoundingClientRect();
    console.log('resized');
    view.requestAnimationFrame(finish);
  };
  document.body.append(frame);
expect:
  browser: [resized, resize, microtask, frame callback]
