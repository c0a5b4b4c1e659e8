title: In CommonJS a tick runs before an earlier await resumes
rules: [tick-drain, entry-point]
notes: >-
  Discussed in https://github.com/denoland/deno/issues/27281
source: |
  (async () => { await null; console.log('resumed'); })();
  process.nextTick(() => console.log('tick'));
  console.log('body');
expect:
  node: [body, tick, resumed]
