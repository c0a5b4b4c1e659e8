title: A listener removed during dispatch, directly or by its signal, does not run
rules: [event-target, abort-signals]
basis: standard
source: |
  const target = new EventTarget();
  const controller = new AbortController();
  const removed = () => console.log('removed');
  target.addEventListener('go', () => {
    target.removeEventListener('go', removed);
    controller.abort();
  });
  target.addEventListener('go', removed);
  target.addEventListener('go', () => console.log('aborted'), { signal: controller.signal });
  target.addEventListener('go', () => console.log('kept'));
  target.dispatchEvent(new Event('go'));
expect:
  node@18+: [kept]
