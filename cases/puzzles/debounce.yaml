title: A debounced call runs once, unless a timer can slip in between the calls
rules: [timer-order, interval-rearm, task-sources]
source: |
  let pending;
  function save(text) {
    clearTimeout(pending);
    pending = setTimeout(() => console.log('saved ' + text));
  }
  save('by script');
  queueMicrotask(() => save('by microtask'));
  onmessage = () => save('by message');
  postMessage('', '*');
expect:
  browser:
    any_of:
      - [saved by message]
      - [saved by microtask, saved by message]
