title: On a loop that is never idle, timeouts call back in the order of their deadlines
rules: [idle-callbacks, task-sources]
notes: Twelve messages of 10 ms each leave no idle period before both deadlines are long past.
source: |
  for (const timeout of [40, 10]) {
    requestIdleCallback(({ didTimeout }) => console.log(`${timeout} ms: ${didTimeout}`), { timeout });
  }
  onmessage = ({ data }) => {
    const start = Date.now();
    while (Date.now() - start < 10);
    if (data < 12) postMessage(data + 1, '*');
  };
  postMessage(1, '*');
expect:
  browser: ['10 ms: true', '40 ms: true']
