title: Top-level await holds back an importer, but not the next script element
rules: [script-order, module-evaluation]
files:
  slow.js: |
    console.log('slow starts');
    await new Promise((resolve) => { window.release = resolve; });
    console.log('slow ends');
page: |
  <script type="module">
    import './slow.js';
    console.log('importer');
  </script>
  <script type="module">
    console.log('next element');
    addEventListener('load', () => {
      console.log('load');
      release();
    });
  </script>
expect:
  browser: [slow starts, next element, load, slow ends, importer]
