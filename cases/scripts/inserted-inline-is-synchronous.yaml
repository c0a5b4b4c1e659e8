title: An inline script inserted by a script runs at once, with no checkpoint after it
rules: [script-order, microtask-checkpoint]
source: |
  const script = document.createElement('script');
  script.textContent = `
    queueMicrotask(() => console.log('microtask'));
    console.log('inserted');
  `;
  document.body.append(script);
  console.log('appended');
expect:
  browser: [inserted, appended, microtask]
