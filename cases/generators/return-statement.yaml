title: In an async generator return undefined awaits, and a bare return does not
rules: [async-generators]
source: |
  let ruler = Promise.resolve();
  for (let n = 1; n <= 3; n++) ruler = ruler.then(() => console.log('step ' + n));
  (async function* () { return undefined; })().next().then(() => console.log('return undefined'));
  (async function* () { return; })().next().then(() => console.log('bare return'));
expect: [step 1, bare return, step 2, return undefined, step 3]
