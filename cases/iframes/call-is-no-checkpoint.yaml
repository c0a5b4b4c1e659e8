title: No microtask runs when a script in an iframe returns to its parent's script
rules: [child-frames, microtask-checkpoint]
source: |
  const frame = document.body.appendChild(document.createElement('iframe'));
  window.report = (line) => console.log(line);
  const script = frame.contentDocument.createElement('script');
  script.text = `queueMicrotask(() => parent.report('child microtask')); parent.report('child script')`;
  frame.contentDocument.body.append(script);
  console.log('parent script');
  setTimeout(() => frame.remove());
expect:
  browser: [child script, parent script, child microtask]
