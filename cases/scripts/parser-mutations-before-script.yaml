title: What the parser adds is reported to observers before the next script runs
rules: [script-order, mutation-observers, microtask-checkpoint]
notes: The parser performs a checkpoint at a script's end tag.
page: |
  <body>
  <script>
    const observer = new MutationObserver(() => {
      console.log('observer');
      observer.disconnect();
    });
    observer.observe(document.body, { childList: true });
  </script>
  <p>Text</p>
  <script>console.log('next script');</script>
expect:
  browser: [observer, next script]
