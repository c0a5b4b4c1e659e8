title: Imports run depth first, each once, with no microtasks between them
rules: [module-evaluation]
module: true
source: |
  import './left.mjs';
  import './right.mjs';
  console.log('main');
files:
  left.mjs: |
    import './shared.mjs';
    console.log('left');
  right.mjs: |
    import './shared.mjs';
    console.log('right');
  shared.mjs: |
    Promise.resolve().then(() => console.log('microtask'));
    console.log('shared');
expect: [shared, left, right, main, microtask]
