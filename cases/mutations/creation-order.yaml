title: Pending mutation observers are called in the order created, and a newly pending one waits
rules: [mutation-observers]
notes: >-
  DOM would call C first, as it became pending first, but no engine does. See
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
  browser: [observer A, observer C, microtask from A, observer B]
web_standard: [observer C, observer A, microtask from A, observer B]
