title: Promise.try calls its function at once, and settles without an extra microtask
rules: [promise-jobs]
source: |
  let ruler = Promise.resolve();
  for (let n = 1; n <= 2; n++) ruler = ruler.then(() => console.log('step ' + n));
  Promise.try(() => console.log('called')).then(() => console.log('fulfilled'));
  Promise.try(() => { throw new Error(); }).catch(() => console.log('rejected'));
  console.log('script ends');
expect:
  browser: [called, script ends, step 1, fulfilled, rejected, step 2]
  node@24+: [called, script ends, step 1, fulfilled, rejected, step 2]
