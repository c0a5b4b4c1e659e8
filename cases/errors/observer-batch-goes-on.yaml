title: A mutation observer's exception does not stop the next observer
rules: [error-reporting, mutation-observers]
source: |
  addEventListener('error', () => console.log('error'));
  const node = document.createElement('div');
  new MutationObserver(() => { throw new Error('boom'); }).observe(node, { attributes: true });
  new MutationObserver(() => console.log('next observer')).observe(node, { attributes: true });
  node.id = 'changed';
expect:
  browser: [error, next observer]
