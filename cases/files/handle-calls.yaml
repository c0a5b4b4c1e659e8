title: Each awaited call on a file handle lets the immediates of the turn run first
rules: [thread-pool, await]
basis: internal
source: |
  (async () => {
    const handle = await require('fs/promises').open(__filename);
    setImmediate(() => console.log('turn of open'));
    await handle.stat();
    console.log('stat');
    setImmediate(() => console.log('turn of stat'));
    await handle.close();
    console.log('closed');
  })();
expect:
  node@18+: [turn of open, stat, turn of stat, closed]
