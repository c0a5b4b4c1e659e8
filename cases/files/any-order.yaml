title: File requests finish in any order
rules: [thread-pool]
source: |
  const fs = require('fs');
  fs.stat(__filename, () => console.log('stat'));
  fs.access(__filename, () => console.log('access'));
  fs.readdir(__dirname, () => console.log('readdir'));
expect:
  node:
    any_of:
      - [stat, access, readdir]
      - [stat, readdir, access]
      - [access, stat, readdir]
      - [access, readdir, stat]
      - [readdir, stat, access]
      - [readdir, access, stat]
