title: A reaction added while its promise's reactions are running goes last
rules: [promise-jobs]
source: |
  const ready = Promise.resolve();
  ready.then(() => {
    console.log('first');
    ready.then(() => console.log('added by first'));
  });
  ready.then(() => console.log('second'));
expect: [first, second, added by first]
