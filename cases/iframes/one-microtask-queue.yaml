title: A page and its same-origin iframe share one microtask queue
rules: [child-frames, promise-jobs]
source: |
  const frame = document.body.appendChild(document.createElement('iframe'));
  const queueInChild = frame.contentWindow.eval('(callback) => Promise.resolve().then(() => callback())');
  queueMicrotask(() => console.log('parent 1'));
  queueInChild(() => console.log('child'));
  queueMicrotask(() => console.log('parent 2'));
  setTimeout(() => frame.remove());
expect:
  browser: [parent 1, child, parent 2]
