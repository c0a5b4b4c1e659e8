title: With a signal that is already aborted, readFile calls back before it returns
rules: [thread-pool, abort-signals]
source: |
  require('fs').readFile(__filename, { signal: AbortSignal.abort() }, (error) => console.log(error.name));
  console.log('readFile returned');
expect:
  node@18+: [AbortError, readFile returned]
