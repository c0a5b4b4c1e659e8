title: Awaiting a rejected promise throws after one microtask
rules: [await]
source: |
  let ruler = Promise.resolve();
  for (let n = 1; n <= 2; n++) ruler = ruler.then(() => console.log('step ' + n));
  (async () => {
    try { await Promise.reject(); } catch (error) { console.log('caught'); }
  })();
expect:
  browser: [step 1, caught, step 2]
  node@18+: [step 1, caught, step 2]
