title: Timers set in a loop all run after the loop has ended
rules: [run-to-completion, timer-order]
source: |
  for (var shared = 0; shared < 2; shared++) setTimeout(() => console.log('var ' + shared));
  for (let own = 0; own < 2; own++) setTimeout(() => console.log('let ' + own));
expect:
  browser: [var 2, var 2, let 0, let 1]
