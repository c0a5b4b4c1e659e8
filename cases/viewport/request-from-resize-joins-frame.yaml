title: A frame callback requested by a resize listener runs in that same frame
rules: [window-changes, animation-frames]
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
    view.addEventListener('resize', () => view.requestAnimationFrame(() => console.log('requested by resize')));
    frame.width = 300;
    view.document.body.getBoundingClientRect();
    view.requestAnimationFrame(() => {
      console.log('requested earlier');
      view.requestAnimationFrame(finish);
    });
  };
  document.body.append(frame);
expect:
  browser: [requested earlier, requested by resize, frame callback]
