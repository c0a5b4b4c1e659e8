title: Two sources interleave freely, and each keeps its own order
rules: [task-sources, timer-order, message-order]
source: |
  onmessage = ({ data }) => console.log('message ' + data);
  for (const n of [1, 2]) {
    setTimeout(() => console.log('timer ' + n));
    postMessage(n, '*');
  }
expect:
  browser:
    any_of:
      - [timer 1, timer 2, message 1, message 2]
      - [timer 1, message 1, timer 2, message 2]
      - [timer 1, message 1, message 2, timer 2]
      - [message 1, timer 1, timer 2, message 2]
      - [message 1, timer 1, message 2, timer 2]
      - [message 1, message 2, timer 1, timer 2]
