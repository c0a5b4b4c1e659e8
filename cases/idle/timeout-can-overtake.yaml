title: A callback whose timeout has passed may overtake an earlier request
rules: [idle-callbacks]
notes: The timeout may also come a little late, and then an idle period runs both in order.
source: |
  requestIdleCallback(() => console.log('plain'));
  requestIdleCallback(() => console.log('with timeout'), { timeout: 1 });
  const start = Date.now();
  while (Date.now() - start < 3);
expect:
  browser:
    any_of:
      - [plain, with timeout]
      - [with timeout, plain]
