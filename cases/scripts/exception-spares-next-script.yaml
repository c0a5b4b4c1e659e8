title: An exception ends its own script element only
rules: [script-order, error-reporting]
page: |
  <script>
    addEventListener('error', () => console.log('error'));
    throw new Error('boom');
  </script>
  <script type="module">console.log('module');</script>
  <script>console.log('next script');</script>
expect:
  browser: [error, next script, module]
