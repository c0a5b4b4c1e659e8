title: writeFile and readFile call back from their last trip, so an immediate set there beats an overdue timer
rules: [thread-pool, loop-phases]
basis: internal
source: |
  function spin(ms) { const end = Date.now() + ms; while (Date.now() < end); }
  const fs = require('fs');
  function race(name, next) {
    setTimeout(() => { console.log('timer after ' + name); next(); });
    setImmediate(() => console.log('immediate after ' + name));
    spin(3);
  }
  const file = __dirname + '/out.txt';
  fs.writeFile(file, 'text', () => race('write', () => fs.readFile(file, () => race('read', () => {}))));
expect:
  node: [immediate after write, timer after write, immediate after read, timer after read]
