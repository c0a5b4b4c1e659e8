title: A request made in a file callback is never delivered before that turn's immediates
rules: [thread-pool, immediates]
basis: internal
source: |
  function spin(ms) { const end = Date.now() + ms; while (Date.now() < end); }
  const fs = require('fs');
  fs.stat(__filename, () => {
    fs.stat(__filename, () => console.log('follow-up'));
    setImmediate(() => console.log('immediate'));
    spin(5);
  });
expect:
  node: [immediate, follow-up]
