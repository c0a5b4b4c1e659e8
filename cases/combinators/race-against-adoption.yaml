title: A promise resolved with a promise loses a race to one that is a then link away
rules: [promise-combinators, promise-resolution]
source: |
  const adopting = new Promise((resolve) => resolve(Promise.resolve('adopting')));
  const chained = Promise.resolve().then(() => 'chained');
  Promise.race([adopting, chained]).then((value) => console.log(value));
expect: [chained]
