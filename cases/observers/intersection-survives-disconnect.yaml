title: Disconnecting an intersection observer leaves the entries already queued
rules: [intersection-observers, task-sources]
notes: Unlike a mutation observer, it only forgets its targets.
html: |
  <div style="width: 10px; height: 10px"></div>
source: |
  const observer = new IntersectionObserver(() => console.log('intersection'));
  onmessage = () => {
    observer.disconnect();
    console.log('disconnected');
  };
  requestAnimationFrame(() => {
    observer.observe(document.querySelector('div'));
    postMessage('', '*');
  });
expect:
  browser:
    any_of:
      - [intersection, disconnected]
      - [disconnected, intersection]
