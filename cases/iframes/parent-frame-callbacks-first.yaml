title: In one frame, a page's frame callbacks run before those of its iframe
rules: [child-frames, rendering-order]
files:
  child.html: |
    <script>
      window.start = () => requestAnimationFrame(() => parent.report('child'));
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
    setTimeout(stop);
  };
  // Waiting for the child's first frame shows that it is being rendered.
  frame.onload = () => frame.contentWindow.requestAnimationFrame(() => setTimeout(() => {
    frame.contentWindow.start();
    requestAnimationFrame(() => console.log('parent'));
  }));
  document.body.append(frame);
expect:
  browser: [parent, child]
