title: Among settled inputs Promise.race takes the first in the list, not the first to settle
rules: [promise-combinators]
source: |
  let ruler = Promise.resolve();
  for (let n = 1; n <= 3; n++) ruler = ruler.then(() => console.log('step ' + n));
  const older = Promise.resolve('older');
  const newer = Promise.resolve('newer');
  Promise.race([newer, older, 'plain']).then((value) => console.log(value));
expect: [step 1, step 2, newer, step 3]
