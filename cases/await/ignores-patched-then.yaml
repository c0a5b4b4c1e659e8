title: Awaiting a native promise does not call its then property
rules: [await]
source: |
  let ruler = Promise.resolve();
  for (let n = 1; n <= 2; n++) ruler = ruler.then(() => console.log('step ' + n));
  const promise = Promise.resolve();
  promise.then = () => console.log('patched then');
  (async () => { await promise; console.log('resumed'); })();
expect:
  browser: [step 1, resumed, step 2]
  node@18+: [step 1, resumed, step 2]
