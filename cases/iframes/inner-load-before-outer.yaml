title: A child's DOMContentLoaded and load come before the load event of its iframe
rules: [child-frames, script-order]
files:
  child.html: |
    <script>
      for (const type of ['DOMContentLoaded', 'load']) addEventListener(type, () => parent.report(`child ${type}`));
    </script>
source: |
  const keepAlive = setTimeout(() => {}, 5000);
  function stop() {
    frame.remove();
    clearTimeout(keepAlive);
  }
  window.report = (line) => console.log(line);
  const frame = Object.assign(document.createElement('iframe'), { src: 'child.html' });
  frame.onload = () => {
    console.log('iframe load');
    stop();
  };
  document.body.append(frame);
expect:
  browser: [child DOMContentLoaded, child load, iframe load]
