title: Opening, measuring and closing a file each need a turn of their own
rules: [thread-pool]
basis: internal
source: |
  const fs = require('fs');
  const mark = (label) => { console.log(label); setImmediate(() => console.log('turn of ' + label)); };
  fs.open(__filename, 'r', (error, fd) => {
    mark('open');
    fs.fstat(fd, () => {
      mark('fstat');
      fs.close(fd, () => mark('close'));
    });
  });
expect:
  node: [open, turn of open, fstat, turn of fstat, close, turn of close]
