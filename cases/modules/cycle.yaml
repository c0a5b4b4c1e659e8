title: In a cycle, the module that was entered first runs last
rules: [module-evaluation]
module: true
source: |
  import './a.mjs';
  console.log('main');
files:
  a.mjs: |
    import './b.mjs';
    console.log('a');
  b.mjs: |
    import './a.mjs';
    console.log('b');
expect: [b, a, main]
