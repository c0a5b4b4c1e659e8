title: Yielding a rejected promise throws inside the generator after one microtask
rules: [async-generators, await]
source: |
  let ruler = Promise.resolve();
  for (let n = 1; n <= 4; n++) ruler = ruler.then(() => console.log('step ' + n));
  async function* recover() {
    try { yield Promise.reject(); } catch (error) { console.log('caught'); yield 'fallback'; }
  }
  recover().next().then(({ value }) => console.log(value));
expect:
  browser: [step 1, caught, step 2, step 3, fallback, step 4]
  node@18+: [step 1, caught, step 2, step 3, fallback, step 4]
