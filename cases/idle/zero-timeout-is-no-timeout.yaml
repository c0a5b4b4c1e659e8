title: A timeout of zero is no timeout, so the callback keeps its place
rules: [idle-callbacks]
source: |
  requestIdleCallback(() => console.log('plain'));
  requestIdleCallback(() => console.log('zero timeout'), { timeout: 0 });
expect:
  browser: [plain, zero timeout]
