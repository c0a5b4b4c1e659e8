title: Messages to an iframe are tasks, and keep their order
rules: [child-frames, message-order]
files:
  child.html: |
    <script>
      onmessage = ({ data }) => {
        parent.report(`got ${data}`);
        if (data === 'a') queueMicrotask(() => parent.report('child microtask'));
      };
    </script>
source: |
  const keepAlive = setTimeout(() => {}, 5000);
  function stop() {
    frame.remove();
    clearTimeout(keepAlive);
  }
  const frame = Object.assign(document.createElement('iframe'), { src: 'child.html' });
  window.report = (line) => {
    console.log(line);
    if (line === 'got b') setTimeout(stop);
  };
  frame.onload = () => {
    for (const text of 'ab') frame.contentWindow.postMessage(text, '*');
    queueMicrotask(() => console.log('microtask'));
  };
  document.body.append(frame);
expect:
  browser: [microtask, got a, child microtask, got b]
