title: The rest of an async function is a microtask
notes: >-
  An async function starts at once, like any other. At `await` it returns to its caller, and what is left
  of it joins the same queue as `then` callbacks, even when the value is ready.
source: |
  async function load() {
    console.log('load starts');
    await 'ready';
    console.log('load resumes');
  }

  async function main() {
    await load();
    console.log('main resumes');
  }

  main();
  Promise.resolve()
    .then(() => console.log('first then'))
    .then(() => console.log('second then'));
  console.log('script ends');
expect:
  browser: [load starts, script ends, load resumes, first then, main resumes, second then]
  node: [load starts, script ends, load resumes, first then, main resumes, second then]
