title: Reactions of different promises run in the order of settling, not of registration
rules: [promise-jobs]
source: |
  let resolveA, resolveB;
  new Promise((resolve) => { resolveA = resolve; }).then(() => console.log('A'));
  new Promise((resolve) => { resolveB = resolve; }).then(() => console.log('B'));
  resolveB();
  Promise.resolve().then(() => console.log('between'));
  resolveA();
expect: [B, between, A]
