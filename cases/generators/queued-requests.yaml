title: Queued next calls are served in order, and the body goes on before the first result is seen
rules: [async-generators]
source: |
  let ruler = Promise.resolve();
  for (let n = 1; n <= 4; n++) ruler = ruler.then(() => console.log('step ' + n));
  async function* letters() {
    yield 'a';
    console.log('past a');
    yield 'b';
    console.log('past b');
  }
  const generator = letters();
  for (let n = 0; n < 3; n++) generator.next().then(({ value }) => console.log(value || 'done'));
expect:
  browser: [step 1, past a, step 2, a, past b, step 3, b, done, step 4]
  node@18+: [step 1, past a, step 2, a, past b, step 3, b, done, step 4]
