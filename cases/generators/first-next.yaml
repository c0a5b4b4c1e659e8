title: An async generator starts inside next, and a yield costs one microtask
rules: [async-generators]
source: |
  let ruler = Promise.resolve();
  for (let n = 1; n <= 3; n++) ruler = ruler.then(() => console.log('step ' + n));
  async function* numbers() { console.log('body starts'); yield 1; }
  const generator = numbers();
  console.log('created');
  generator.next().then(() => console.log('yielded'));
  console.log('next returned');
expect: [created, body starts, next returned, step 1, step 2, yielded, step 3]
