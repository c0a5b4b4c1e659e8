title: Adopting a native promise calls its own then property, in a job
rules: [promise-resolution]
source: |
  let ruler = Promise.resolve();
  for (let n = 1; n <= 4; n++) ruler = ruler.then(() => console.log('step ' + n));
  const inner = Promise.resolve();
  inner.then = function (...handlers) {
    console.log('patched then');
    return Promise.prototype.then.apply(this, handlers);
  };
  new Promise((resolve) => resolve(inner)).then(() => console.log('outer'));
expect: [step 1, patched then, step 2, step 3, outer, step 4]
