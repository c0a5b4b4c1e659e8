title: A transferred port is a task source of its own
rules: [message-order, task-sources]
source: |
  const moved = new MessageChannel();
  const kept = new MessageChannel();
  onmessage = ({ ports: [port] }) => {
    port.onmessage = kept.port1.onmessage = ({ data }) => console.log(data);
    moved.port2.postMessage('transferred');
    kept.port2.postMessage('kept');
  };
  postMessage('', '*', [moved.port1]);
expect:
  browser:
    any_of:
      - [transferred, kept]
      - [kept, transferred]
