title: A reaction added to an input afterwards still runs before the combinator's own
rules: [promise-combinators]
source: |
  const input = Promise.resolve();
  Promise.race([input]).then(() => console.log('race'));
  Promise.all([input]).then(() => console.log('all'));
  input.then(() => console.log('input')).then(() => console.log('input chain'));
expect: [input, race, all, input chain]
