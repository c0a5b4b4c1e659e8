title: An exception in an iframe's timer is reported to its own window only
rules: [child-frames, error-reporting]
files:
  child.html: |
    <script>
      addEventListener('error', () => parent.report('child error'));
      setTimeout(() => {
        throw new Error('boom');
      });
      setTimeout(() => {
        parent.report('next timer');
        parent.finish();
      });
    </script>
source: |
  const keepAlive = setTimeout(() => {}, 5000);
  function stop() {
    frame.remove();
    clearTimeout(keepAlive);
  }
  window.report = (line) => console.log(line);
  addEventListener('error', () => console.log('parent error'));
  const frame = Object.assign(document.createElement('iframe'), { src: 'child.html' });
  window.finish = () => setTimeout(stop);
  document.body.append(frame);
expect:
  browser: [child error, next timer]
