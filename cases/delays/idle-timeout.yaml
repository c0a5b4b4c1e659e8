title: An idle callback does not time out early
notes: The script is busy for more than half the timeout, so that one which came early would be due at once.
rules: [minimum-delay]
source: |
  const start = Date.now();
  requestIdleCallback(({ didTimeout }) => {
    console.log(didTimeout && Date.now() - start < 197 ? 'early' : 'in time');
  }, { timeout: 200 });
  const entered = Date.now();
  while (Date.now() - entered < 120);
expect:
  browser: [in time]
