title: A frame fires resize, then scroll, and then the changes of media queries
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
    const query = view.matchMedia('(min-width: 200px)');
    query.addEventListener('change', () => console.log('change'));
    for (const type of ['scroll', 'resize']) view.addEventListener(type, () => console.log(type));
    view.scrollTo(0, 10);
    frame.width = 300;
    view.document.body.getBoundingClientRect();
    view.requestAnimationFrame(finish);
  };
  document.body.append(frame);
expect:
  browser: [resize, scroll, change, frame callback]
