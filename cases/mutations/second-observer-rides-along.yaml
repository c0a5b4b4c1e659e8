title: An observer that becomes pending later joins the microtask already queued
rules: [mutation-observers]
source: |
  const [a, b] = ['A', 'B'].map((name) => {
    const node = document.createElement('div');
    new MutationObserver(() => console.log('observer ' + name)).observe(node, { attributes: true });
    return node;
  });
  queueMicrotask(() => b.classList.add('late'));
  a.classList.add('early');
  queueMicrotask(() => console.log('microtask'));
expect:
  browser: [observer A, observer B, microtask]
