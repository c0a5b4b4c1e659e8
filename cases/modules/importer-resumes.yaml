title: An importer runs one microtask after its awaiting dependency ends
rules: [module-evaluation, await]
module: true
source: |
  import './dependency.mjs';
  console.log('main');
files:
  dependency.mjs: |
    let ruler = Promise.resolve();
    for (let n = 1; n <= 3; n++) ruler = ruler.then(() => console.log('step ' + n));
    await 0;
    console.log('dependency ends');
expect: [step 1, dependency ends, step 2, main, step 3]
