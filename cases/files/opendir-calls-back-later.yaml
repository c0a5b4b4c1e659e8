title: Opening a directory calls back only after the call has returned
rules: [thread-pool]
source: |
  require('node:fs').opendir(__dirname, (error, directory) => {
    console.log('callback');
    directory.closeSync();
  });
  console.log('opendir returned');
expect:
  node@18+: [opendir returned, callback]
