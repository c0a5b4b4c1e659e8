title: A reply on a channel races the messages already sent the other way
rules: [message-order, task-sources]
source: |
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = ({ data }) => {
    console.log('request ' + data);
    port1.postMessage(data);
  };
  port2.onmessage = ({ data }) => console.log('reply ' + data);
  port2.postMessage(1);
  port2.postMessage(2);
expect:
  browser:
    any_of:
      - [request 1, request 2, reply 1, reply 2]
      - [request 1, reply 1, request 2, reply 2]
