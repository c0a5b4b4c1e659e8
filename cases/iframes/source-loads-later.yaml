title: An iframe with a source runs its script and fires load from later tasks
rules: [child-frames]
files:
  child.html: |
    <script>parent.report('child script');</script>
source: |
  const keepAlive = setTimeout(() => {}, 5000);
  function stop() {
    frame.remove();
    clearTimeout(keepAlive);
  }
  const frame = document.createElement('iframe');
  frame.src = 'child.html';
  frame.onload = () => {
    console.log('load');
    stop();
  };
  window.report = (line) => console.log(line);
  document.body.append(frame);
  queueMicrotask(() => console.log('microtask'));
expect:
  browser: [microtask, child script, load]
