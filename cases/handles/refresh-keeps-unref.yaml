title: Refreshing does not make an unreferenced timer keep the loop alive
rules: [timer-handles]
source: |
  setTimeout(() => console.log('timer'), 300).unref().refresh();
  process.on('exit', () => console.log('exit'));
expect:
  node: [exit]
