title: Each async caller resumes one microtask after its callee ends
rules: [await]
source: |
  let ruler = Promise.resolve();
  for (let n = 1; n <= 4; n++) ruler = ruler.then(() => console.log('step ' + n));
  async function inner() { await 0; console.log('inner'); }
  async function middle() { await inner(); console.log('middle'); }
  async function outer() { await middle(); console.log('outer'); }
  outer();
expect:
  browser: [step 1, inner, step 2, middle, step 3, outer, step 4]
  node@18+: [step 1, inner, step 2, middle, step 3, outer, step 4]
