title: An intersection callback is a task of its own, which races one queued in its frame
rules: [intersection-observers, task-sources]
html: |
  <div style="width: 10px; height: 10px"></div>
source: |
  onmessage = () => console.log('message');
  requestAnimationFrame(() => {
    new IntersectionObserver(() => console.log('intersection')).observe(document.querySelector('div'));
    postMessage('', '*');
    queueMicrotask(() => console.log('microtask'));
  });
expect:
  browser:
    any_of:
      - [microtask, intersection, message]
      - [microtask, message, intersection]
