title: A render batched in a microtask is seen by an await queued after it, not by one before
rules: [promise-jobs, await, microtask-checkpoint]
notes: This is how a framework's "next tick" works.
html: <p>0</p>
source: |
  const view = document.querySelector('p');
  let count = 0;
  let flush;
  function increment() {
    count++;
    flush ??= Promise.resolve().then(() => { view.textContent = count; });
  }
  async function read(name) {
    await null;
    console.log(`${name} sees ${view.textContent}`);
  }
  read('earlier');
  increment();
  increment();
  read('later');
expect:
  browser: [earlier sees 0, later sees 2]
