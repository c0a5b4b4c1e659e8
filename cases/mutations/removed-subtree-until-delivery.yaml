title: A removed subtree is still observed until the next delivery
rules: [mutation-observers]
html: <main><p>Text</p></main>
source: |
  const child = document.querySelector('p');
  new MutationObserver((records) => console.log(records.map((record) => record.type).join(' ')))
    .observe(document.querySelector('main'), { childList: true, attributes: true, subtree: true });
  child.remove();
  child.id = 'seen';
  queueMicrotask(() => {
    child.id = 'unseen';
    console.log('changed again');
  });
expect:
  browser: [childList attributes, changed again]
