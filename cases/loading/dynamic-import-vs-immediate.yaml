title: From Node 22.18 and 24.3 a dynamic import of a local file needs no turn of the loop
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
  node@22.0-22.17: [immediate, imported]
  node@24.0-24.2: [immediate, imported]
