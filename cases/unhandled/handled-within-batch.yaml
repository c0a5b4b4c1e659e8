title: From Node 20 a rejection is still reported if the listener handled it earlier in the batch
rules: [unhandled-rejections]
basis: internal
source: |
  process.on('unhandledRejection', (reason) => {
    console.log('unhandled ' + reason);
    if (reason === 'first') second.catch(() => console.log('caught second'));
  });
  Promise.reject('first');
  const second = Promise.reject('second');
expect:
  node: [unhandled first, unhandled second, caught second]
  node@10: [unhandled first, caught second]
  node@18: [unhandled first, caught second]
  node@20.0-20.14: [unhandled first, caught second]
  node@22.0-22.1: [unhandled first, caught second]
