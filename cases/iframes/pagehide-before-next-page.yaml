title: When an iframe navigates, the old page's pagehide comes before the new page's script
rules: [child-frames]
files:
  old.html: |
    <script>onpagehide = () => parent.report('old pagehide');</script>
  new.html: |
    <script>parent.report('new script');</script>
source: |
  const keepAlive = setTimeout(() => {}, 5000);
  function stop() {
    frame.remove();
    clearTimeout(keepAlive);
  }
  window.report = (line) => console.log(line);
  const frame = Object.assign(document.createElement('iframe'), { src: 'old.html' });
  frame.onload = () => setTimeout(() => {
    frame.onload = stop;
    frame.contentWindow.location.replace(new URL('new.html', frame.src));
    console.log('replace returned');
  });
  document.body.append(frame);
expect:
  browser: [replace returned, old pagehide, new script]
