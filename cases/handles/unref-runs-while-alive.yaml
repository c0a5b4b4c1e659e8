title: An unreferenced timer runs only if it is due before the last referenced one
rules: [timer-handles]
source: |
  setTimeout(() => console.log('early unref'), 1).unref();
  setTimeout(() => console.log('referenced'), 5);
  setTimeout(() => console.log('late unref'), 500).unref();
expect:
  node: [early unref, referenced]
