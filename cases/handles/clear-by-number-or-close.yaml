title: A timer is also cancelled by its number, and by close
rules: [timer-handles]
notes: >-
  Node 10.22 does not yet give timers a number.
source: |
  clearTimeout(Number(setTimeout(() => console.log('cleared by number'), 1)));
  setTimeout(() => console.log('closed'), 1).close();
  setTimeout(() => console.log('kept'), 1);
expect:
  node: [kept]
  node@10: [cleared by number, kept]
