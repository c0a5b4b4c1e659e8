title: A delay past 32 bits becomes 1 instead of wrapping around
rules: [timer-delay]
source: |
  setTimeout(() => console.log('huge'), 2 ** 32 + 60);
  setTimeout(() => console.log('30 ms'), 30);
expect:
  node: [huge, '30 ms']
web_standard: ['30 ms', huge]
