title: Awaiting an instance of a Promise subclass takes three microtasks
rules: [await, promise-resolution]
source: |
  class Task extends Promise {}
  let ruler = Promise.resolve();
  for (let n = 1; n <= 4; n++) ruler = ruler.then(() => console.log('step ' + n));
  (async () => { await Task.resolve(); console.log('resumed'); })();
expect: [step 1, step 2, step 3, resumed, step 4]
