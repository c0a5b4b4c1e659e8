title: A synchronous file call lets nothing else run
rules: [thread-pool, run-to-completion]
source: |
  const fs = require('fs');
  fs.stat(__filename, () => console.log('stat'));
  process.nextTick(() => console.log('tick'));
  console.log(fs.readFileSync(__dirname + '/note.txt', 'utf8').trim());
files:
  note.txt: |
    contents
expect:
  node: [contents, tick, stat]
