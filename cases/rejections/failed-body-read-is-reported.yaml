title: A body read that fails with no handler fires unhandledrejection
rules: [rejection-events, fetch-tasks]
notes: >-
  The browser itself makes the error, with none of the program's code on the stack.
files:
  data.json: not JSON
source: |
  addEventListener('unhandledrejection', (event) => console.log('unhandled ' + event.reason.name));
  fetch('data.json').then((response) => response.json());
expect:
  browser: [unhandled SyntaxError]
