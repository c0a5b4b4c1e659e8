title: Promise.all rejects on the first rejection without waiting for the rest
rules: [promise-combinators]
source: |
  let ruler = Promise.resolve();
  for (let n = 1; n <= 3; n++) ruler = ruler.then(() => console.log('step ' + n));
  Promise.all([new Promise(() => {}), Promise.reject('first'), Promise.reject('second')])
    .catch((reason) => console.log(reason));
expect: [step 1, step 2, first, step 3]
