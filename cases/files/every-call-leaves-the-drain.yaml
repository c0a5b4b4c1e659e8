title: No asynchronous file call answers before the ticks and microtasks of its caller are done
rules: [thread-pool, tick-drain]
source: |
  const fs = require('fs');
  const file = __dirname + '/a.txt';
  const copy = __dirname + '/b.txt';
  const folder = __dirname + '/empty';
  fs.mkdirSync(folder);
  const descriptor = fs.openSync(__filename);
  const calls = [
    ['appendFile', file, 'text'], ['access', file], ['lstat', file], ['fstat', descriptor],
    ['read', descriptor, Buffer.alloc(1), 0, 1, 0], ['rmdir', folder], ['mkdir', folder],
    ['readdir', __dirname], ['copyFile', file, copy], ['rename', copy, copy], ['unlink', file], ['rm', copy],
  ];
  (function next() {
    if (calls.length === 0) return;
    const [name, ...args] = calls.shift();
    let hasDrained = false;
    fs[name](...args, (error) => {
      console.log(name + (hasDrained && !error ? '' : ' too early'));
      next();
    });
    queueMicrotask(() => process.nextTick(() => { hasDrained = true; }));
  })();
expect:
  node@18+: [appendFile, access, lstat, fstat, read, rmdir, mkdir, readdir, copyFile, rename, unlink, rm]
