title: A concurrent map yields in the order of its input, whichever call ends first
rules: [readable-streams]
source: |
  const { Readable } = require('node:stream');
  const turn = () => new Promise(setImmediate);
  async function work(name) {
    if (name === 'slow') await turn().then(turn);
    console.log(`${name} done`);
    return name;
  }
  Readable.from(['slow', 'fast']).map(work, { concurrency: 2 }).forEach((name) => console.log(`got ${name}`));
expect:
  node@18+: [fast done, slow done, got slow, got fast]
