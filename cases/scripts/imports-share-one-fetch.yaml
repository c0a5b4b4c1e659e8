title: Two import() calls that wait for one file go on in the task that brings it
rules: [script-order, module-evaluation]
notes: The module map keeps a list of those who wait for a file, and calls them in order when it arrives.
files:
  settings.js: |
    export default {};
source: |
  import('./settings.js').then(async () => {
    console.log('first');
    for (let turn = 0; turn < 20; turn++) await undefined;
    console.log('20 microtasks later');
  });
  import('./settings.js').then(() => console.log('second'));
expect:
  browser: [first, second, 20 microtasks later]
