title: An async function and a chain of reactions take turns
source: |
  (async () => {
    await null;
    console.log('await 1');
    await null;
    console.log('await 2');
  })();
  Promise.resolve()
    .then(() => console.log('then 1'))
    .then(() => console.log('then 2'));
  console.log('script');
expect: [script, await 1, then 1, await 2, then 2]
