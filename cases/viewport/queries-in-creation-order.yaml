title: Media queries report oldest first, with microtasks between them
rules: [window-changes, microtask-checkpoint]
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
    const older = view.matchMedia('(min-width: 250px)');
    const newer = view.matchMedia('(min-width: 200px)');
    newer.addEventListener('change', () => console.log('newer'));
    older.addEventListener('change', () => {
      console.log('older');
      queueMicrotask(() => console.log('microtask'));
    });
    frame.width = 300;
    view.document.body.getBoundingClientRect();
    view.requestAnimationFrame(finish);
  };
  document.body.append(frame);
expect:
  browser: [older, microtask, newer, frame callback]
