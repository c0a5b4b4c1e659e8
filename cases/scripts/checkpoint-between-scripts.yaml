title: Microtasks run between two script elements, and a timer may
rules: [script-order, microtask-checkpoint]
notes: The parser may pause anywhere, since the page arrives in pieces.
page: |
  <script>
    setTimeout(() => console.log('timer'));
    queueMicrotask(() => console.log('microtask'));
    console.log('first script');
  </script>
  <script>console.log('second script');</script>
expect:
  browser:
    any_of:
      - [first script, microtask, second script, timer]
      - [first script, microtask, timer, second script]
