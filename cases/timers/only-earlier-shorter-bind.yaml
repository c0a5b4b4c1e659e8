title: A timer waits for an earlier shorter one, and may pass an earlier longer one
rules: [timer-order]
source: |
  setTimeout(() => console.log('A'), 2);
  setTimeout(() => console.log('B'), 1);
  setTimeout(() => console.log('C'), 1);
expect:
  browser:
    any_of:
      - [A, B, C]
      - [B, A, C]
      - [B, C, A]
