title: An EventTarget in Node calls listeners in the order added, capturing or not
rules: [event-target]
source: |
  const target = new EventTarget();
  target.addEventListener('go', () => console.log('plain'));
  target.addEventListener('go', () => console.log('capturing'), { capture: true });
  target.dispatchEvent(new Event('go'));
  console.log('dispatch returned');
expect:
  node@18+: [plain, capturing, dispatch returned]
web_standard: [capturing, plain, dispatch returned]
