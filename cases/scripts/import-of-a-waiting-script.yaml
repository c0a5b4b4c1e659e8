title: import() of a module that a later script element is fetching may or may not need a task
rules: [script-order, task-sources]
notes: The element's fetch starts when it is parsed, so its file can be in the module map before its turn to run.
files:
  later.js: |
    export default {};
page: |
  <script type="module">
    let isSettled = false;
    import('./later.js').then(() => { isSettled = true; });
    for (let turn = 0; turn < 20; turn++) await undefined;
    console.log(isSettled ? 'settled' : 'still pending');
  </script>
  <script type="module" src="later.js"></script>
expect:
  browser:
    any_of:
      - [settled]
      - [still pending]
