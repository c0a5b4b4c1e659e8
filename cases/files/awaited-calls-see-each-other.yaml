title: Awaited file calls take effect in order
rules: [thread-pool, await]
source: |
  const fs = require('fs/promises');
  const file = require('path').join(__dirname, 'out.txt');
  (async () => {
    await fs.writeFile(file, 'one');
    await fs.appendFile(file, ' two');
    console.log(await fs.readFile(file, 'utf8'));
    await fs.unlink(file);
    await fs.access(file).catch((error) => console.log(error.code));
  })();
expect:
  node@18+: [one two, ENOENT]
