title: A pending promise returned from finally holds the chain, which goes on three microtasks after it
rules: [promise-finally]
source: |
  let finish;
  Promise.resolve().finally(() => new Promise((resolve) => { finish = resolve; })).then(() => console.log('chain'));
  setTimeout(() => {
    let ruler = Promise.resolve();
    for (let n = 1; n <= 4; n++) ruler = ruler.then(() => console.log('step ' + n));
    finish();
  }, 0);
expect: [step 1, step 2, step 3, chain, step 4]
