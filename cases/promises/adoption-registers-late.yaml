title: An adopting promise subscribes in a job, behind reactions that the script adds later
rules: [promise-resolution]
source: |
  let finish;
  const inner = new Promise((resolve) => { finish = resolve; });
  new Promise((resolve) => resolve(inner)).then(() => console.log('outer'));
  inner.then(() => {}).then(() => console.log('chained to inner'));
  setTimeout(finish, 0);
expect: [chained to inner, outer]
