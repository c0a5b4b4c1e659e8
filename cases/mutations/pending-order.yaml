title: Mutation observers are called in the order that they became pending
rules: [mutation-observers]
notes: >-
  B becomes pending during the batch, so it gets a microtask of its own. See
  https://github.com/whatwg/dom/issues/713
source: |
  const nodes = {};
  for (const name of ['A', 'B', 'C']) {
    nodes[name] = document.createTextNode('');
    new MutationObserver(() => {
      console.log('observer ' + name);
      if (name !== 'A') return;
      queueMicrotask(() => console.log('microtask from A'));
      nodes.B.data = 'changed';
    }).observe(nodes[name], { characterData: true });
  }
  nodes.C.data = 'changed';
  nodes.A.data = 'changed';
expect:
  browser: [observer C, observer A, microtask from A, observer B]
