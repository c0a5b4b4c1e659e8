title: An async listener's rejection becomes an uncaught exception, after all microtasks
rules: [event-target, uncaught-exceptions]
source: |
  process.on('uncaughtException', () => console.log('uncaught'));
  process.on('unhandledRejection', () => console.log('unhandled rejection'));
  const target = new EventTarget();
  target.addEventListener('go', async () => { throw new Error(); });
  target.dispatchEvent(new Event('go'));
  let ruler = Promise.resolve();
  for (let n = 1; n <= 3; n++) ruler = ruler.then(() => console.log('step ' + n));
expect:
  node@18+: [step 1, step 2, step 3, uncaught]
web_standard: [step 1, step 2, step 3, unhandled rejection]
