title: Modules that waited for the same dependency run in import order, in a single microtask
rules: [module-evaluation]
module: true
source: |
  import './first.mjs';
  import './second.mjs';
  console.log('main');
files:
  first.mjs: |
    import './slow.mjs';
    Promise.resolve().then(() => console.log('microtask'));
    console.log('first');
  second.mjs: |
    import './slow.mjs';
    console.log('second');
  slow.mjs: |
    await 0;
expect: [first, second, main, microtask]
