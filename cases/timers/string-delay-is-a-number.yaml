title: A delay given as a string is converted to a number
rules: [timer-delay]
source: |
  setTimeout(() => console.log('string 30'), '30');
  setTimeout(() => console.log('number 2'), 2);
expect:
  node: [number 2, string 30]
