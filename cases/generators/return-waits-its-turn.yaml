title: Calling return does not interrupt a generator that is awaiting
rules: [async-generators]
source: |
  async function* slow() {
    await new Promise((resolve) => setTimeout(resolve, 0));
    console.log('woke');
    yield;
    console.log('never');
  }
  const generator = slow();
  generator.next().then(() => console.log('first next'));
  generator.return().then(() => console.log('return'));
  generator.next().then(() => console.log('second next'));
expect: [woke, first next, return, second next]
