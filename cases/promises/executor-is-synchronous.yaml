title: An executor runs at once, and goes on after it has resolved its promise
rules: [promise-jobs, run-to-completion]
source: |
  new Promise((resolve) => {
    console.log('executor starts');
    resolve();
    console.log('executor ends');
  }).then(() => console.log('reaction'));
  console.log('after constructor');
expect: [executor starts, executor ends, after constructor, reaction]
