title: A once listener is gone before it runs, and stopping one event does not stop a nested one
rules: [event-target]
basis: standard
source: |
  const target = new EventTarget();
  target.addEventListener('go', (event) => {
    console.log('once');
    event.stopImmediatePropagation();
    target.dispatchEvent(new Event('go'));
  }, { once: true });
  target.addEventListener('go', () => console.log('second'));
  target.dispatchEvent(new Event('go'));
expect:
  node@18+: [once, second]
