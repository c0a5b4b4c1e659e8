title: Calling return at a yield enters the finally block one microtask later
rules: [async-generators]
source: |
  async function* guarded() {
    try { yield; } finally { console.log('cleanup'); }
  }
  const generator = guarded();
  generator.next().then(() => {
    let ruler = Promise.resolve();
    for (let n = 1; n <= 3; n++) ruler = ruler.then(() => console.log('step ' + n));
    generator.return().then(() => console.log('returned'));
  });
expect: [step 1, cleanup, step 2, returned, step 3]
