title: Writes to standard output keep their place among console.log lines
rules: [run-to-completion, tick-drain]
source: |
  process.nextTick(() => process.stdout.write('write in tick\n'));
  process.stdout.write('write in script\n');
  console.log('log in script');
expect:
  node: [write in script, log in script, write in tick]
