title: Leaving a block awaits each of its await using resources, the last first
rules: [await]
source: |
  const resource = (label) => ({ async [Symbol.asyncDispose]() { console.log('dispose ' + label); } });
  let ruler = Promise.resolve();
  for (let n = 1; n <= 3; n++) ruler = ruler.then(() => console.log('step ' + n));
  (async () => {
    {
      await using first = resource('first');
      await using second = resource('second');
    }
    console.log('after block');
  })();
expect:
  node@24+: [dispose second, step 1, dispose first, step 2, after block, step 3]
