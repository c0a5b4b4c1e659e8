title: Promise.resolve hands a promise back, while an executor's resolve adopts it
rules: [promise-resolution]
source: |
  let ruler = Promise.resolve();
  for (let n = 1; n <= 4; n++) ruler = ruler.then(() => console.log('step ' + n));
  const ready = Promise.resolve();
  new Promise((resolve) => resolve(ready)).then(() => console.log('adopted'));
  Promise.resolve(ready).then(() => console.log('handed back'));
expect: [step 1, handed back, step 2, step 3, adopted, step 4]
