title: A timer's delay is not always the one you ask for
notes: >-
  Once timers are nested more than five deep, a browser raises every shorter delay to 4 ms. The last two timers
  then have the same delay, and run in the order in which they were set. Node only raises 0 to 1 ms, at any depth.
source: |
  function nest(depth) {
    if (depth < 6) {
      setTimeout(nest, 0, depth + 1);
      return;
    }
    setTimeout(() => console.log('asked for 3 ms'), 3);
    setTimeout(() => console.log('asked for 0 ms'), 0);
  }

  nest(0);
expect:
  browser: [asked for 3 ms, asked for 0 ms]
  node:
    any_of:
      - [asked for 0 ms, asked for 3 ms]
      - [asked for 3 ms, asked for 0 ms]
