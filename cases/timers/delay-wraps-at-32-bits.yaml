title: A delay wraps around at 32 bits
rules: [timer-conversion]
notes: 2^31 becomes negative, and so zero. 2^32 + 40 becomes 40.
source: |
  setTimeout(() => console.log('2^32 + 40'), 2 ** 32 + 40);
  setTimeout(() => console.log('40'), 40);
  setTimeout(() => console.log('2^31'), 2 ** 31);
  setTimeout(() => console.log('zero'), 0);
expect:
  browser: [2^31, zero, 2^32 + 40, '40']
