title: A listener added during dispatch runs, unless the last listener added it
rules: [event-target]
source: |
  const target = new EventTarget();
  target.addEventListener('go', () => {
    target.addEventListener('go', () => {
      console.log('added by the first');
      target.addEventListener('go', () => console.log('added by the last'));
    });
  });
  target.addEventListener('go', () => console.log('second'));
  target.dispatchEvent(new Event('go'));
expect:
  node@18+: [second, added by the first]
web_standard: [second]
