title: Each port keeps its own order, and races other ports
rules: [message-order, task-sources]
notes: HTML gives ports that were never transferred one shared queue, but no engine keeps to that.
source: |
  const [a, b] = [new MessageChannel(), new MessageChannel()];
  a.port1.onmessage = b.port1.onmessage = ({ data }) => console.log(data);
  a.port2.postMessage('a1');
  a.port2.postMessage('a2');
  b.port2.postMessage('b1');
expect:
  browser:
    any_of:
      - [a1, a2, b1]
      - [a1, b1, a2]
      - [b1, a1, a2]
