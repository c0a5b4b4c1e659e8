title: Microtasks run between two listeners of one posted message
rules: [microtask-checkpoint, event-dispatch]
notes: The browser calls each listener from an empty stack, although both belong to one task.
source: |
  for (const name of ['A', 'B']) {
    addEventListener('message', () => {
      console.log('listener ' + name);
      queueMicrotask(() => console.log('microtask ' + name));
    });
  }
  postMessage('', '*');
expect:
  browser: [listener A, microtask A, listener B, microtask B]
