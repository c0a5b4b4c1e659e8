title: A promise that is adopting another ignores a later resolve or reject
rules: [promise-resolution]
source: |
  let ruler = Promise.resolve();
  for (let n = 1; n <= 4; n++) ruler = ruler.then(() => console.log('step ' + n));
  new Promise((resolve, reject) => {
    resolve(Promise.resolve('adopted'));
    resolve('second resolve');
    reject('reject');
  }).then((value) => console.log(value), (reason) => console.log(reason));
expect: [step 1, step 2, step 3, adopted, step 4]
