title: Two imports of a module with top-level await both wait for it, and settle in order
rules: [module-loading, module-evaluation]
notes: >-
  Discussed in https://github.com/oven-sh/bun/issues/29221
module: true
source: |
  const body = "console.log('dep start'); await new Promise((go) => setTimeout(go, 20)); console.log('dep end'); export {};";
  const url = 'data:text/javascript;base64,' + btoa(body);
  for (const name of ['first', 'second']) import(url).then(() => console.log(name + ' import settled'));
expect:
  node: [dep start, dep end, first import settled, second import settled]
