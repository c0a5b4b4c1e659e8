title: A race that `check` finds
notes: >-
  The old file is asked for first, so it nearly always arrives first, and a test of this code passes. No rule
  promises that. `loopcheck check` tries the other orders until one fails. Watch the log that
  throws, and press D to see the choices behind it.
files:
  old.txt: old
  new.txt: new
source: |
  const fs = require('node:fs');
  let shown;

  function show(name) {
    fs.readFile(name, 'utf8', (error, text) => {
      console.log(`shows ${text}`);
      if (shown === 'new') {
        throw new Error('the old text replaced the new');
      }
      shown = text;
    });
  }

  show('old.txt');
  setTimeout(() => show('new.txt'), 0);
expect:
  node:
    any_of:
      - [shows old, shows new]
      - {log: [shows new, shows old], end: exit, code: 1}
