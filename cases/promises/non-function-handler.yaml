title: A promise passed to then in place of a function is not waited for
rules: [promise-jobs, promise-resolution]
source: |
  let ruler = Promise.resolve();
  for (let n = 1; n <= 3; n++) ruler = ruler.then(() => console.log('step ' + n));
  const never = new Promise(() => {});
  Promise.resolve('kept').then(never).then((value) => console.log(value));
expect: [step 1, step 2, kept, step 3]
