title: Intersection observers share one task, with microtasks between them
rules: [intersection-observers, microtask-checkpoint]
html: |
  <div style="width: 10px; height: 10px"></div>
source: |
  onmessage = () => console.log('message');
  for (const name of ['A', 'B']) {
    new IntersectionObserver(() => {
      console.log('observer ' + name);
      queueMicrotask(() => console.log('microtask ' + name));
      if (name === 'A') postMessage('', '*');
    }).observe(document.querySelector('div'));
  }
expect:
  browser: [observer A, microtask A, observer B, microtask B, message]
