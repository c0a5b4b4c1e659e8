title: An exception from a catch block rejects only after the finally block's await
rules: [await]
source: |
  (async () => {
    try { throw 'first'; } catch { throw 'second'; } finally { await null; console.log('cleaned up'); }
  })().catch((reason) => console.log('rejected with ' + reason));
  Promise.resolve().then(() => console.log('step 1')).then(() => console.log('step 2'));
expect: [cleaned up, step 1, rejected with second, step 2]
