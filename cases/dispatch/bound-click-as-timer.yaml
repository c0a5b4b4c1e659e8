title: A timer whose callback is a bound click() still holds microtasks back
rules: [event-dispatch, microtask-checkpoint]
notes: No line of the program is on the stack, but the browser's call of the timer callback is.
html: <button>Go</button>
source: |
  const button = document.querySelector('button');
  for (const name of ['A', 'B']) {
    button.addEventListener('click', () => {
      queueMicrotask(() => console.log('microtask ' + name));
      console.log('listener ' + name);
    });
  }
  setTimeout(button.click.bind(button));
expect:
  browser: [listener A, listener B, microtask A, microtask B]
