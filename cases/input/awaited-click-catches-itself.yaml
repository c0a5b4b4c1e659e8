title: Code that awaits a user's click and then listens on an ancestor hears the same click
rules: [user-input, event-dispatch, await]
notes: This is why a menu that adds its "click outside" listener in a microtask closes at once.
html: <button>Open</button>
input:
  - click: button
source: |
  (async () => {
    await new Promise((resolve) => document.querySelector('button').addEventListener('click', resolve));
    console.log('menu opens');
    document.addEventListener('click', () => console.log('menu closes'));
  })();
expect:
  browser: [menu opens, menu closes]
