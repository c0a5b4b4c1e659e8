title: A timer's microtasks inherit its nesting level
rules: [timer-nesting, await]
notes: >-
  So a loop that awaits timers is clamped too. HTML resets the level in a microtask, but no engine
  does.
source: |
  (async () => {
    for (let depth = 0; depth < 12; depth++) await new Promise((resolve) => setTimeout(resolve));
    setTimeout(() => console.log('delay 4'), 4);
    setTimeout(() => console.log('delay 0'), 0);
  })();
expect:
  browser: [delay 4, delay 0]
web_standard: [delay 0, delay 4]
