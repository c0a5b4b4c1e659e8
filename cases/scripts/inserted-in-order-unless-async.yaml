title: Inserted external scripts keep their order only if async is set to false
rules: [script-order]
files:
  first.js: |
    console.log('first');
  second.js: |
    console.log('second');
  free.js: |
    console.log('free');
source: |
  for (const name of ['first', 'second', 'free']) {
    const script = document.createElement('script');
    script.src = name + '.js';
    if (name !== 'free') script.async = false;
    document.body.append(script);
  }
expect:
  browser:
    any_of:
      - [first, second, free]
      - [first, free, second]
      - [free, first, second]
