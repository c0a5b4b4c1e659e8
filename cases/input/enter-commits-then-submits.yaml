title: Enter in a field fires `change`, clicks the default button and submits, with microtasks between
rules: [user-input, event-dispatch, microtask-checkpoint]
html: <form><input><button>Send</button></form>
input:
  - click: input
  - key: a
  - key: Enter
source: |
  for (const [selector, type] of [['input', 'change'], ['button', 'click'], ['form', 'submit']]) {
    document.querySelector(selector).addEventListener(type, (event) => {
      if (type === 'submit') event.preventDefault();
      queueMicrotask(() => console.log(type + ' microtask'));
      console.log(type);
    });
  }
expect:
  browser: [change, change microtask, click, click microtask, submit, submit microtask]
