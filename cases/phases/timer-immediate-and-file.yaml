title: A main timer can land anywhere before the timer that a readFile callback sets
rules: [loop-phases, thread-pool]
notes: >-
  Before Node 26 the file takes four turns, so it cannot beat the main immediate.
source: |
  const fs = require('fs');
  setTimeout(() => console.log('timer'), 0);
  setImmediate(() => console.log('immediate'));
  fs.readFile(__filename, () => {
    console.log('file');
    setTimeout(() => console.log('inner timer'), 0);
    setImmediate(() => console.log('inner immediate'));
  });
expect:
  node:
    any_of:
      - [timer, immediate, file, inner immediate, inner timer]
      - [immediate, timer, file, inner immediate, inner timer]
      - [immediate, file, inner immediate, timer, inner timer]
  node@26:
    any_of:
      - [timer, immediate, file, inner immediate, inner timer]
      - [immediate, timer, file, inner immediate, inner timer]
      - [immediate, file, inner immediate, timer, inner timer]
      - [timer, file, immediate, inner immediate, inner timer]
      - [file, immediate, inner immediate, timer, inner timer]
  node@26.0-26.7:
    any_of:
      - [timer, immediate, file, inner immediate, inner timer]
      - [immediate, timer, file, inner immediate, inner timer]
      - [immediate, file, inner immediate, timer, inner timer]
