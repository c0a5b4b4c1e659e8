title: A loop that waits for a tick to set a flag never ends
rules: [run-to-completion]
source: |
  let done = false;
  process.nextTick(() => { done = true; });
  console.log('waiting');
  while (!done);
  console.log('finished');
expect:
  node:
    log: [waiting]
    end: hung
