title: A write to standard output calls back only after the call has returned
rules: [writable-streams]
source: |
  process.stdout.write('written\n', () => console.log('callback'));
  console.log('write returned');
expect:
  node@18+: [written, write returned, callback]
