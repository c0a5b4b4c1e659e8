title: A throw in finally passes on two microtasks sooner than the rejection that it was given
rules: [promise-finally]
source: |
  let ruler = Promise.resolve();
  for (let n = 1; n <= 5; n++) ruler = ruler.then(() => console.log('step ' + n));
  Promise.reject().finally(() => {}).catch(() => console.log('passed through'));
  Promise.resolve().finally(() => { throw new Error(); }).catch(() => console.log('thrown'));
expect: [step 1, step 2, thrown, step 3, step 4, passed through, step 5]
