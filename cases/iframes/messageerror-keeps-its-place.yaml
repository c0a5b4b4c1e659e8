title: A message that an iframe cannot read gives messageerror there, in its place among the others
notes: A sandboxed iframe is in another agent cluster, where a compiled WebAssembly module cannot be deserialized.
rules: [child-frames, message-order]
source: |
  const keepAlive = setTimeout(() => {}, 5000);
  const frame = document.createElement('iframe');
  frame.sandbox = 'allow-scripts';
  frame.srcdoc = `<script>
    onmessage = ({ data }) => parent.postMessage(typeof data === 'string' ? data : 'module', '*');
    onmessageerror = () => parent.postMessage('messageerror', '*');
  <\/script>`;
  frame.onload = () => {
    const emptyModule = new WebAssembly.Module(new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]));
    for (const message of ['first', emptyModule, 'last']) frame.contentWindow.postMessage(message, '*');
  };
  onmessage = ({ data }) => {
    console.log(data);
    if (data !== 'last') return;
    frame.remove();
    clearTimeout(keepAlive);
  };
  document.body.append(frame);
expect:
  browser: [first, messageerror, last]
