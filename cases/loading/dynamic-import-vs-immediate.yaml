title: From Node 22 a dynamic import of a local file needs no turn of the loop
rules: [module-loading, immediates]
basis: internal
source: |
  import('./dependency.mjs').then(() => console.log('imported'));
  setImmediate(() => console.log('immediate'));
files:
  dependency.mjs: |
    export {};
expect:
  node@18+: [imported, immediate]
  node@18: [immediate, imported]
  node@20: [immediate, imported]
