title: reportError fires error before it returns, and a throwing listener does not fire it again
rules: [error-reporting]
source: |
  addEventListener('error', (event) => {
    console.log('error ' + event.error);
    throw 'again';
  });
  queueMicrotask(() => console.log('microtask'));
  reportError('reported');
  console.log('returned');
expect:
  browser: [error reported, returned, microtask]
