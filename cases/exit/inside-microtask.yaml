title: process.exit in a microtask stops the ones behind it
rules: [process-exit, promise-jobs]
source: |
  Promise.resolve().then(() => console.log('before'));
  Promise.resolve().then(() => process.exit(2));
  Promise.resolve().then(() => console.log('behind'));
expect:
  node:
    log: [before]
    end: exit
    code: 2
