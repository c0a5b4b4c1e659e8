title: The events of a file stream come in the context that created it
rules: [handle-context]
source: |
  const { AsyncLocalStorage } = require('node:async_hooks');
  const fs = require('node:fs');
  const storage = new AsyncLocalStorage();
  const report = (where) => console.log(`${where} in ${storage.getStore() ?? 'none'}`);
  const file = storage.run('A', () => fs.createReadStream(__filename, { end: 0 }));
  for (const event of ['open', 'data', 'end', 'close']) file.on(event, () => report(event));
expect:
  node@18+: [open in A, data in A, end in A, close in A]
