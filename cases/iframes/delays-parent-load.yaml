title: An iframe that is still loading holds back its parent's load event
rules: [child-frames, script-order]
files:
  child.html: |
    <p>Child</p>
source: |
  const frame = Object.assign(document.createElement('iframe'), { src: 'child.html' });
  frame.onload = () => console.log('iframe load');
  document.body.append(frame);
  addEventListener('load', () => {
    console.log('parent load');
    frame.remove();
  });
expect:
  browser: [iframe load, parent load]
