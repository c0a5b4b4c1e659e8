title: Microtasks wait for a whole module graph, and run before the next element
rules: [script-order, module-evaluation, microtask-checkpoint]
files:
  dependency.js: |
    queueMicrotask(() => console.log('microtask'));
    console.log('dependency');
page: |
  <script type="module">
    import './dependency.js';
    console.log('importer');
  </script>
  <script type="module">console.log('next element');</script>
expect:
  browser: [dependency, importer, microtask, next element]
