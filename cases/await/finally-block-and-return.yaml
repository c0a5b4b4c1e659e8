title: A finally block runs before a returned promise settles, unless the return awaits it
rules: [await]
source: |
  const work = (label) => Promise.resolve().then(() => console.log(label + ' work'));
  (async () => {
    try { return await work('awaited'); } finally { console.log('awaited cleanup'); }
  })();
  (async () => {
    try { return work('returned'); } finally { console.log('returned cleanup'); }
  })();
expect: [returned cleanup, awaited work, returned work, awaited cleanup]
