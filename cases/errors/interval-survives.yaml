title: An interval whose callback throws goes on
rules: [error-reporting, interval-rearm]
source: |
  addEventListener('error', (event) => console.log('error ' + event.error));
  let turn = 0;
  const interval = setInterval(() => {
    if (++turn === 2) clearInterval(interval);
    throw turn;
  });
expect:
  browser: [error 1, error 2]
