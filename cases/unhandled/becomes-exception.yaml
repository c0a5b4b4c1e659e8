title: Without a listener each rejection goes to the exception handler, and the drain goes on
rules: [unhandled-rejections, uncaught-exceptions]
source: |
  process.on('uncaughtException', (error, origin) => {
    console.log(origin);
    process.nextTick(() => console.log('tick'));
  });
  Promise.reject(new Error());
  Promise.reject(new Error());
  setImmediate(() => console.log('immediate'));
expect:
  node: [unhandledRejection, unhandledRejection, tick, tick, immediate]
  node@10: [immediate]
