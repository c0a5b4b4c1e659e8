title: On a generator that has not started, return awaits its argument and throw rejects at once
rules: [async-generators]
source: |
  let ruler = Promise.resolve();
  for (let n = 1; n <= 3; n++) ruler = ruler.then(() => console.log('step ' + n));
  async function* unused() { console.log('body'); }
  unused().return().then(() => console.log('returned'));
  unused().throw(new Error()).catch(() => console.log('thrown'));
expect: [step 1, thrown, step 2, returned, step 3]
