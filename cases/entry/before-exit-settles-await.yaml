title: A beforeExit listener can still settle a top-level await
rules: [entry-point, process-exit]
basis: internal
module: true
source: |
  process.on('exit', (code) => console.log('exit ' + code));
  await new Promise((resolve) => process.once('beforeExit', resolve));
  console.log('resumed');
expect:
  node: [resumed, exit 0]
