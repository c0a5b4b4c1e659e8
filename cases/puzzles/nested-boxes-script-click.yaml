title: In nested boxes, a script's click bubbles first, and the observer runs once
rules: [event-dispatch, mutation-observers, microtask-checkpoint]
notes: The observer's microtask is still waiting when the second listener changes the attribute.
html: <section><button>Go</button></section>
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
  document.querySelector('button').click();
expect:
  browser: [button, section, reaction, observer, reaction, timer, timer]
