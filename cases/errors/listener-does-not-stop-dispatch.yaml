title: A listener's exception fires error at once, and reaches neither the next listener nor the caller
rules: [error-reporting, event-dispatch]
source: |
  const target = new EventTarget();
  onerror = () => console.log('error');
  target.addEventListener('ping', () => { throw new Error('boom'); });
  target.addEventListener('ping', () => console.log('next listener'));
  try {
    target.dispatchEvent(new Event('ping'));
    console.log('returned');
  } catch {
    console.log('caught');
  }
expect:
  browser: [error, next listener, returned]
