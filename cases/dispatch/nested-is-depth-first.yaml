title: A nested dispatch ends before the outer one goes on, without its once listener
rules: [event-dispatch]
source: |
  const target = new EventTarget();
  target.addEventListener('ping', ({ detail }) => {
    console.log('once ' + detail);
    target.dispatchEvent(new CustomEvent('ping', { detail: 'inner' }));
  }, { once: true });
  target.addEventListener('ping', ({ detail }) => console.log('always ' + detail));
  target.dispatchEvent(new CustomEvent('ping', { detail: 'outer' }));
expect:
  browser: [once outer, always inner, always outer]
