title: From Node 24 negative and NaN delays each warn once
rules: [timer-delay]
basis: internal
source: |
  process.on('warning', (warning) => console.log(warning.name));
  for (const delay of [-1, NaN, -2, NaN]) setTimeout(() => {}, delay);
  setImmediate(() => console.log('immediate'));
expect:
  node@24+: [TimeoutNegativeWarning, TimeoutNaNWarning, immediate]
  node: [immediate]
