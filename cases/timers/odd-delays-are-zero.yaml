title: A negative, infinite or missing delay is zero in a browser
rules: [timer-conversion, timer-order]
notes: Equal delays keep their order, so none may pass the first timer or trail the last.
source: |
  setTimeout(() => console.log('first zero'), 0);
  for (const delay of [-100, NaN, Infinity, undefined, null, 'soon']) {
    setTimeout(() => console.log('delay ' + delay), delay);
  }
  setTimeout(() => console.log('last zero'), 0);
expect:
  browser: |
    first zero
    delay -100
    delay NaN
    delay Infinity
    delay undefined
    delay null
    delay soon
    last zero
