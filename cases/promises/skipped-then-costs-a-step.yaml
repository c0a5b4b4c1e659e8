title: A rejection reaches then's second argument one microtask before a chained catch
rules: [promise-jobs]
source: |
  Promise.reject().then(() => {}).catch(() => console.log('chained catch'));
  let ruler = Promise.resolve();
  for (let n = 1; n <= 2; n++) ruler = ruler.then(() => console.log('step ' + n));
  Promise.reject().then(() => {}, () => console.log('second argument'));
expect: [step 1, second argument, chained catch, step 2]
