title: A timer that is long overdue has no precedence over a new message
rules: [task-sources, timer-order]
source: |
  setTimeout(() => console.log('timer'), 1);
  const start = Date.now();
  while (Date.now() - start < 15);
  onmessage = () => console.log('message');
  postMessage('', '*');
expect:
  browser:
    any_of:
      - [timer, message]
      - [message, timer]
