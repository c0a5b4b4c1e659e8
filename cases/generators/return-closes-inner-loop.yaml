title: Calling return at a yield inside for await closes that loop's iterator, and awaits it
rules: [async-generators]
source: |
  const source = {
    [Symbol.asyncIterator]: () => source,
    next: async () => ({ done: false }),
    return: async () => { console.log('source closed'); return {}; },
  };
  async function* relay() { for await (const value of source) yield value; }
  const generator = relay();
  generator.next().then(() => {
    let ruler = Promise.resolve();
    for (let n = 1; n <= 4; n++) ruler = ruler.then(() => console.log('step ' + n));
    generator.return().then(() => console.log('returned'));
  });
expect:
  browser: [step 1, source closed, step 2, step 3, returned, step 4]
  node@18+: [step 1, source closed, step 2, step 3, returned, step 4]
