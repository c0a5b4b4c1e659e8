title: An observer later in the batch also gets the records that an earlier one caused
rules: [mutation-observers]
source: |
  const node = document.createElement('div');
  const names = (records) => records.map((record) => record.attributeName).join(' ');
  new MutationObserver((records) => {
    console.log('A: ' + names(records));
    if (!node.hasAttribute('lang')) node.setAttribute('lang', 'en');
  }).observe(node, { attributes: true });
  new MutationObserver((records) => console.log('B: ' + names(records)))
    .observe(node, { attributes: true });
  node.setAttribute('title', 'hello');
expect:
  browser: ['A: title', 'B: title lang', 'A: lang']
