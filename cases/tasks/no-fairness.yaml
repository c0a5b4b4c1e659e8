title: A chain of messages may run to its end before a waiting timer
rules: [task-sources]
notes: The loop need not alternate between sources.
source: |
  const { port1, port2 } = new MessageChannel();
  setTimeout(() => console.log('timer'));
  port1.onmessage = ({ data }) => {
    console.log('hop ' + data);
    if (data < 3) port2.postMessage(data + 1);
  };
  port2.postMessage(1);
expect:
  browser:
    any_of:
      - [timer, hop 1, hop 2, hop 3]
      - [hop 1, timer, hop 2, hop 3]
      - [hop 1, hop 2, timer, hop 3]
      - [hop 1, hop 2, hop 3, timer]
