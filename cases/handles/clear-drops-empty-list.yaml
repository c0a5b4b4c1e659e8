title: Clearing the only timer of a list gives up the list's place in line
rules: [timer-handles, timer-lists]
source: |
  function spin(ms) { const end = Date.now() + ms; while (Date.now() < end); }
  const only = setTimeout(() => {}, 10);
  setTimeout(() => console.log('due at 20'), 20);
  spin(20);
  clearTimeout(only);
  setTimeout(() => console.log('due at 30'), 10);
  spin(15);
expect:
  node: [due at 20, due at 30]
