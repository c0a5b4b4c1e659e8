title: Sibling modules with top-level await take turns, and the importer waits for both
rules: [module-evaluation, await]
module: true
source: |
  import './long.mjs';
  import './short.mjs';
  console.log('main');
files:
  long.mjs: |
    for (const n of [1, 2, 3]) { await 0; console.log('long ' + n); }
  short.mjs: |
    await 0;
    console.log('short');
expect: [long 1, short, long 2, long 3, main]
