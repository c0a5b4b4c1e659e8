title: A for await loop over an async generator takes two microtasks for each item, and one to end
rules: [async-iteration, async-generators]
source: |
  let ruler = Promise.resolve();
  for (let n = 1; n <= 6; n++) ruler = ruler.then(() => console.log('step ' + n));
  async function* letters() { yield 'a'; yield 'b'; }
  (async () => {
    for await (const letter of letters()) console.log(letter);
    console.log('loop ends');
  })();
expect:
  browser: [step 1, step 2, a, step 3, step 4, b, step 5, loop ends, step 6]
  node@18+: [step 1, step 2, a, step 3, step 4, b, step 5, loop ends, step 6]
