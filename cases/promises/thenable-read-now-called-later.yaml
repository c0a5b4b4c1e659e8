title: A thenable's then is read at once and called in a microtask
rules: [promise-resolution]
source: |
  let ruler = Promise.resolve();
  for (let n = 1; n <= 3; n++) ruler = ruler.then(() => console.log('step ' + n));
  Promise.resolve({
    get then() {
      console.log('then read');
      return (resolve) => { console.log('then called'); resolve(); };
    },
  }).then(() => console.log('fulfilled'));
  console.log('script ends');
expect: [then read, script ends, step 1, then called, step 2, fulfilled, step 3]
