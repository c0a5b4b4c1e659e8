title: Inside an immediate a zero timer races the next immediate
rules: [loop-phases, immediates]
source: |
  setImmediate(() => {
    setTimeout(() => console.log('timer'), 0);
    setImmediate(() => console.log('immediate'));
  });
expect:
  node:
    any_of:
      - [timer, immediate]
      - [immediate, timer]
