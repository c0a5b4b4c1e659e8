title: Calling throw at a yield enters the catch block at once
rules: [async-generators]
source: |
  async function* guarded() {
    try { yield; } catch (error) { console.log('caught'); }
  }
  const generator = guarded();
  generator.next().then(() => {
    let ruler = Promise.resolve();
    for (let n = 1; n <= 2; n++) ruler = ruler.then(() => console.log('step ' + n));
    generator.throw(new Error()).then(() => console.log('finished'));
  });
expect:
  browser: [caught, step 1, finished, step 2]
  node@18+: [caught, step 1, finished, step 2]
