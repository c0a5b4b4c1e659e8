title: After a user's click, microtasks run between two listeners
rules: [user-input, event-dispatch, microtask-checkpoint]
notes: Each listener returns to an empty stack.
html: <button>Go</button>
input:
  - click: button
source: |
  const button = document.querySelector('button');
  for (const name of ['A', 'B']) {
    button.addEventListener('click', () => {
      queueMicrotask(() => console.log('microtask ' + name));
      console.log('listener ' + name);
    });
  }
expect:
  browser: [listener A, microtask A, listener B, microtask B]
