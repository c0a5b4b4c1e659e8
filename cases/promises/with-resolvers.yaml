title: Promise.withResolvers adds no microtask
rules: [promise-jobs]
source: |
  let ruler = Promise.resolve();
  for (let n = 1; n <= 2; n++) ruler = ruler.then(() => console.log('step ' + n));
  const { promise, resolve } = Promise.withResolvers();
  promise.then(() => console.log('fulfilled'));
  resolve();
expect:
  browser: [step 1, fulfilled, step 2]
  node@22+: [step 1, fulfilled, step 2]
