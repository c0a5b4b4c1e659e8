title: Array.fromAsync pulls from an async generator at the pace of for await
rules: [async-iteration, async-generators]
source: |
  let ruler = Promise.resolve();
  for (let n = 1; n <= 7; n++) ruler = ruler.then(() => console.log('step ' + n));
  async function* letters() { console.log('pull a'); yield 'a'; console.log('pull b'); yield 'b'; }
  Array.fromAsync(letters()).then((all) => console.log(all.join('')));
expect:
  browser: [pull a, step 1, step 2, pull b, step 3, step 4, step 5, step 6, ab, step 7]
  node@22+: [pull a, step 1, step 2, pull b, step 3, step 4, step 5, step 6, ab, step 7]
