title: Deferred and module scripts run in document order, after parsing and before DOMContentLoaded
rules: [script-order]
files:
  deferred.js: |
    console.log('deferred');
  module.js: |
    console.log('external module');
page: |
  <script type="module" src="module.js"></script>
  <script defer src="deferred.js"></script>
  <script type="module">console.log('inline module');</script>
  <script defer>
    document.addEventListener('DOMContentLoaded', () => console.log('DOMContentLoaded'));
    console.log('inline ignores defer');
  </script>
expect:
  browser: [inline ignores defer, external module, deferred, inline module, DOMContentLoaded]
