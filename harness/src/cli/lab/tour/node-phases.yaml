title: Node's loop goes round its phases
notes: >-
  From the main script, a zero timer races an immediate: its 1 ms may or may not have passed when the loop
  first looks. From an I/O callback there is no race, because the check phase follows the poll phase.
source: |
  const fs = require('node:fs');

  setTimeout(() => console.log('timer'), 0);

  setImmediate(() => {
    console.log('immediate');
    fs.stat('.', () => {
      setTimeout(() => console.log('timer after I/O'), 0);
      setImmediate(() => console.log('immediate after I/O'));
    });
  });

  Promise.resolve().then(() => console.log('promise'));
  process.nextTick(() => console.log('tick'));
expect:
  node:
    any_of:
      - [tick, promise, timer, immediate, immediate after I/O, timer after I/O]
      - [tick, promise, immediate, timer, immediate after I/O, timer after I/O]
      - [tick, promise, immediate, immediate after I/O, timer, timer after I/O]
