title: Aborting calls the listeners at once, and only the first time
rules: [abort-signals]
source: |
  const controller = new AbortController();
  controller.signal.addEventListener('abort', () => {
    console.log('first listener');
    Promise.resolve().then(() => console.log('microtask'));
  });
  controller.signal.addEventListener('abort', () => console.log('second listener'));
  controller.abort();
  controller.signal.addEventListener('abort', () => console.log('added too late'));
  controller.abort();
  console.log('script ends');
expect:
  browser: [first listener, second listener, script ends, microtask]
  node@18+: [first listener, second listener, script ends, microtask]
