title: Making a directory, moving a file into it and deleting that file each need a turn of their own
rules: [thread-pool]
basis: internal
source: |
  const fs = require('fs');
  const mark = (label) => { console.log(label); setImmediate(() => console.log('turn of ' + label)); };
  const moved = __dirname + '/archive/note.txt';
  fs.mkdir(__dirname + '/archive', () => {
    mark('mkdir');
    fs.rename(__dirname + '/note.txt', moved, () => {
      mark('rename');
      fs.unlink(moved, () => mark('unlink'));
    });
  });
files:
  note.txt: |
    contents
expect:
  node: [mkdir, turn of mkdir, rename, turn of rename, unlink, turn of unlink]
