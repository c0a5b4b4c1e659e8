title: Rejections are reported in the order of rejecting, with no drain between them
rules: [unhandled-rejections]
basis: internal
source: |
  process.on('unhandledRejection', (reason) => {
    console.log('unhandled ' + reason);
    process.nextTick(() => console.log('tick ' + reason));
  });
  let rejectOlder;
  new Promise((resolve, reject) => { rejectOlder = reject; });
  Promise.reject('newer');
  rejectOlder('older');
expect:
  node: [unhandled newer, unhandled older, tick newer, tick older]
