title: In nested boxes, a user's click runs each listener's reaction and observer before it bubbles
rules: [user-input, event-dispatch, mutation-observers, microtask-checkpoint]
notes: The timers follow both listeners, since the whole dispatch is one task.
html: <section><button>Go</button></section>
input:
  - click: button
source: |
  const section = document.querySelector('section');
  new MutationObserver(() => console.log('observer')).observe(section, { attributes: true });
  for (const name of ['button', 'section']) {
    document.querySelector(name).addEventListener('click', () => {
      console.log(name);
      setTimeout(() => console.log('timer'));
      Promise.resolve().then(() => console.log('reaction'));
      section.setAttribute('title', name);
    });
  }
expect:
  browser: [button, reaction, observer, section, reaction, observer, timer, timer]
