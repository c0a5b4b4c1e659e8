title: A combinator reads its whole iterable at once, and rejects at once if that throws
rules: [promise-combinators]
source: |
  let ruler = Promise.resolve();
  for (let n = 1; n <= 2; n++) ruler = ruler.then(() => console.log('step ' + n));
  function* inputs() {
    console.log('first input');
    yield 1;
    console.log('second input');
    throw new Error();
  }
  Promise.all(inputs()).catch(() => console.log('rejected'));
  console.log('script ends');
expect: [first input, second input, script ends, step 1, rejected, step 2]
