title: Resize observers run in the order created, with microtasks between them
rules: [resize-observers, microtask-checkpoint]
html: |
  <div style="width: 10px; height: 10px"></div>
source: |
  const [a, b] = ['A', 'B'].map((name) => new ResizeObserver(() => {
    console.log('observer ' + name);
    queueMicrotask(() => console.log('microtask ' + name));
  }));
  b.observe(document.querySelector('div'));
  a.observe(document.querySelector('div'));
expect:
  browser: [observer A, microtask A, observer B, microtask B]
