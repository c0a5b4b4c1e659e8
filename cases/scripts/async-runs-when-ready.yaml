title: An async script runs at any time before load
rules: [script-order]
files:
  async.js: |
    console.log('async');
page: |
  <script async src="async.js"></script>
  <script>
    document.addEventListener('DOMContentLoaded', () => console.log('DOMContentLoaded'));
    addEventListener('load', () => console.log('load'));
    console.log('inline');
  </script>
expect:
  browser:
    any_of:
      - [async, inline, DOMContentLoaded, load]
      - [inline, async, DOMContentLoaded, load]
      - [inline, DOMContentLoaded, async, load]
