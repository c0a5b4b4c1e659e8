title: Promise.resolve adopts an instance of a subclass instead of handing it back
rules: [promise-resolution]
source: |
  class Task extends Promise {}
  let ruler = Promise.resolve();
  for (let n = 1; n <= 4; n++) ruler = ruler.then(() => console.log('step ' + n));
  Promise.resolve(Task.resolve()).then(() => console.log('as Promise'));
  Task.resolve(Task.resolve()).then(() => console.log('as Task'));
expect: [step 1, as Task, step 2, step 3, as Promise, step 4]
