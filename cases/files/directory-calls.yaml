title: Making, renaming and removing a directory each call back from the poll phase
rules: [thread-pool]
source: |
  const fs = require('fs');
  const mark = (label) => { console.log(label); setImmediate(() => console.log('turn of ' + label)); };
  fs.mkdir(__dirname + '/old', () => {
    mark('mkdir');
    fs.rename(__dirname + '/old', __dirname + '/new', () => {
      mark('rename');
      fs.rmdir(__dirname + '/new', () => mark('rmdir'));
    });
  });
expect:
  node: [mkdir, turn of mkdir, rename, turn of rename, rmdir, turn of rmdir]
