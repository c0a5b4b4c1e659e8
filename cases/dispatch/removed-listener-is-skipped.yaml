title: A listener removed during dispatch is skipped, even if it is added again
rules: [event-dispatch]
source: |
  const target = new EventTarget();
  const second = () => console.log('second');
  target.addEventListener('ping', () => {
    console.log('first');
    target.removeEventListener('ping', second);
    target.addEventListener('ping', second);
  }, { once: true });
  target.addEventListener('ping', second);
  target.addEventListener('ping', () => console.log('third'));
  target.dispatchEvent(new Event('ping'));
  target.dispatchEvent(new Event('ping'));
expect:
  browser: [first, third, third, second]
