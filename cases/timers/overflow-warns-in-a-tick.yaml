title: Every overflowing delay warns, from a tick
rules: [timer-delay, tick-drain]
basis: internal
source: |
  process.on('warning', (warning) => console.log(warning.name));
  Promise.resolve().then(() => console.log('microtask'));
  setTimeout(() => {}, 2 ** 31);
  setTimeout(() => {}, 2 ** 31);
  console.log('script ends');
expect:
  node: [script ends, TimeoutOverflowWarning, TimeoutOverflowWarning, microtask]
