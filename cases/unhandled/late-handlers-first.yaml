title: Late handlers are reported before new rejections of the same drain
rules: [unhandled-rejections]
basis: internal
source: |
  process.on('unhandledRejection', (reason) => console.log('unhandled ' + reason));
  process.on('rejectionHandled', () => console.log('rejectionHandled'));
  const old = Promise.reject('old');
  setImmediate(() => {
    Promise.reject('new');
    old.catch(() => {});
  });
expect:
  node: [unhandled old, rejectionHandled, unhandled new]
