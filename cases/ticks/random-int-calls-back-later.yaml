title: With a callback, randomInt answers only after the call has returned
rules: [tick-drain]
source: |
  require('node:crypto').randomInt(6, () => console.log('callback'));
  console.log('randomInt returned');
expect:
  node@18+: [randomInt returned, callback]
