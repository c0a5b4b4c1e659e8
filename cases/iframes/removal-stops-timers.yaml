title: Removing an iframe cancels its timers
rules: [child-frames, timer-order]
files:
  child.html: |
    <script>
      const { report } = parent;
      window.start = () => setTimeout(() => report('child timer'));
    </script>
source: |
  const keepAlive = setTimeout(() => {}, 5000);
  function stop() {
    frame.remove();
    clearTimeout(keepAlive);
  }
  const frame = Object.assign(document.createElement('iframe'), { src: 'child.html' });
  window.report = (line) => console.log(line);
  frame.onload = () => {
    frame.contentWindow.start();
    stop();
    setTimeout(() => console.log('parent timer'), 20);
  };
  document.body.append(frame);
expect:
  browser: [parent timer]
