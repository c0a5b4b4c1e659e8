title: Importing a loaded module again needs no turn of the loop
rules: [module-loading, immediates]
basis: internal
module: true
source: |
  import './dependency.mjs';
  setImmediate(() => console.log('immediate'));
  await import('./dependency.mjs');
  console.log('imported again');
files:
  dependency.mjs: |
    console.log('dependency');
expect:
  node: [dependency, imported again, immediate]
