title: Once adoption is set up, the outer promise is only one microtask behind the inner
rules: [promise-resolution]
source: |
  let finish;
  const inner = new Promise((resolve) => { finish = resolve; });
  new Promise((resolve) => resolve(inner)).then(() => console.log('outer'));
  setTimeout(() => {
    let ruler = Promise.resolve();
    for (let n = 1; n <= 3; n++) ruler = ruler.then(() => console.log('step ' + n));
    finish();
  }, 0);
expect: [step 1, step 2, outer, step 3]
