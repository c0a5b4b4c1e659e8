title: Refreshing moves a timer behind the others of its delay
rules: [timer-handles, timer-lists]
source: |
  const first = setTimeout(() => console.log('first'), 2);
  setTimeout(() => console.log('second'), 2);
  first.refresh();
expect:
  node: [second, first]
