title: A user's click is not a script's click
notes: >-
  Microtasks run when the call stack empties. Under `click()` the script is still on the stack, so they wait
  for both listeners. When the user clicks, the stack empties after each one.
html: <button>Go</button>
input:
  - click: button
source: |
  const button = document.querySelector('button');

  button.addEventListener('click', function first(event) {
    const who = event.isTrusted ? 'user' : 'script';
    queueMicrotask(() => console.log(`${who}: microtask`));
    console.log(`${who}: listener 1`);
  });

  button.addEventListener('click', function second(event) {
    const who = event.isTrusted ? 'user' : 'script';
    console.log(`${who}: listener 2`);
  });

  button.click();
expect:
  browser: |
    script: listener 1
    script: listener 2
    script: microtask
    user: listener 1
    user: microtask
    user: listener 2
