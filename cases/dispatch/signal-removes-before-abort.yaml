title: Aborting removes a signal's listeners before the abort event fires
rules: [abort-signals, event-dispatch]
source: |
  const controller = new AbortController();
  const target = new EventTarget();
  controller.signal.onabort = () => {
    console.log('abort');
    target.dispatchEvent(new Event('ping'));
  };
  target.addEventListener('ping', () => console.log('ping'), { signal: controller.signal });
  target.dispatchEvent(new Event('ping'));
  controller.abort();
  console.log('aborted');
expect:
  browser: [ping, abort, aborted]
