title: Calling return during a yield* closes the inner generator first, at one microtask a level
rules: [async-generators]
source: |
  async function* inner() { try { yield; } finally { console.log('inner cleanup'); } }
  async function* outer() { try { yield* inner(); } finally { console.log('outer cleanup'); } }
  const generator = outer();
  generator.next().then(() => {
    let ruler = Promise.resolve();
    for (let n = 1; n <= 5; n++) ruler = ruler.then(() => console.log('step ' + n));
    generator.return().then(() => console.log('returned'));
  });
expect:
  browser: [step 1, step 2, inner cleanup, step 3, outer cleanup, step 4, returned, step 5]
  node@18+: [step 1, step 2, inner cleanup, step 3, outer cleanup, step 4, returned, step 5]
