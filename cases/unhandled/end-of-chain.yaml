title: Only the end of a chain is reported, in the order that the rejection reached it
rules: [unhandled-rejections, promise-jobs]
basis: internal
source: |
  process.on('unhandledRejection', (reason) => console.log('unhandled ' + reason));
  Promise.reject('long chain').then(() => {}).then(() => {});
  Promise.reject('short chain').then(() => {});
  Promise.race([Promise.resolve(), Promise.reject('lost a race')]);
expect:
  node: [unhandled short chain, unhandled long chain]
