title: After element.click(), microtasks wait for both listeners and the script
rules: [event-dispatch, microtask-checkpoint]
notes: The calling script is still on the stack when each listener returns.
html: <button>Go</button>
source: |
  const button = document.querySelector('button');
  for (const name of ['A', 'B']) {
    button.addEventListener('click', () => {
      queueMicrotask(() => console.log('microtask ' + name));
      console.log('listener ' + name);
    });
  }
  button.click();
  console.log('clicked');
expect:
  browser: [listener A, listener B, clicked, microtask A, microtask B]
