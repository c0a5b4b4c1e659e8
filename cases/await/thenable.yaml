title: Awaiting a thenable takes two microtasks
rules: [await, promise-resolution]
source: |
  let ruler = Promise.resolve();
  for (let n = 1; n <= 3; n++) ruler = ruler.then(() => console.log('step ' + n));
  (async () => {
    await { then(resolve) { console.log('then called'); resolve(); } };
    console.log('resumed');
  })();
expect: [step 1, then called, step 2, resumed, step 3]
