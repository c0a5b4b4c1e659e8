title: An iframe with no source fires load inside the call that inserts it
rules: [child-frames]
source: |
  const frame = document.createElement('iframe');
  frame.onload = () => console.log('load');
  document.body.append(frame);
  console.log('append returned');
  frame.remove();
expect:
  browser: [load, append returned]
