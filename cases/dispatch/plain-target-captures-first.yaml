title: A target outside the document calls its capturing listeners first too
rules: [event-dispatch]
source: |
  const target = new EventTarget();
  target.addEventListener('ping', () => console.log('bubble'));
  target.addEventListener('ping', () => console.log('capture'), { capture: true });
  target.dispatchEvent(new Event('ping'));
expect:
  browser: [capture, bubble]
