title: Opening, reading and closing a file each need a turn of their own
rules: [thread-pool]
source: |
  const fs = require('fs');
  const mark = (label) => { console.log(label); setImmediate(() => console.log('turn of ' + label)); };
  fs.open(__filename, 'r', (error, fd) => {
    mark('open');
    fs.read(fd, Buffer.alloc(4), 0, 4, 0, () => {
      mark('read');
      fs.close(fd, () => mark('close'));
    });
  });
expect:
  node: [open, turn of open, read, turn of read, close, turn of close]
