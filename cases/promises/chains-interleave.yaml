title: Two then chains advance in turns, one link each
rules: [promise-jobs]
source: |
  Promise.resolve().then(() => console.log('A1')).then(() => console.log('A2')).then(() => console.log('A3'));
  Promise.resolve().then(() => console.log('B1')).then(() => console.log('B2'));
expect: [A1, B1, A2, B2, A3]
