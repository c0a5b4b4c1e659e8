title: Intersection observers share one task in any order, with microtasks between them
rules: [intersection-observers, microtask-checkpoint]
html: |
  <div style="width: 10px; height: 10px"></div>
source: |
  onmessage = () => console.log('message');
  let calls = 0;
  for (const name of ['A', 'B']) {
    new IntersectionObserver(() => {
      console.log('observer ' + name);
      queueMicrotask(() => console.log('microtask'));
      if (++calls === 1) postMessage('', '*');
    }).observe(document.querySelector('div'));
  }
expect:
  browser:
    any_of:
      - [observer A, microtask, observer B, microtask, message]
      - [observer B, microtask, observer A, microtask, message]
