title: No microtask runs between two mutation observers
rules: [mutation-observers, microtask-checkpoint]
source: |
  const node = document.createElement('div');
  for (const name of ['A', 'B']) {
    new MutationObserver(() => {
      console.log('observer ' + name);
      queueMicrotask(() => console.log('microtask ' + name));
    }).observe(node, { childList: true });
  }
  node.append('text');
expect:
  browser: [observer A, observer B, microtask A, microtask B]
