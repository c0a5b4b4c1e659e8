title: All reactions of one promise are queued together, ahead of what is chained to them
rules: [promise-jobs]
source: |
  let start;
  const root = new Promise((resolve) => { start = resolve; });
  root.then(() => console.log('first branch')).then(() => console.log('link'));
  root.then(() => console.log('second branch'));
  root.then(() => console.log('third branch'));
  start();
expect: [first branch, second branch, third branch, link]
