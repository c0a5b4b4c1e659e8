title: A mutation observer that always mutates starves the loop
rules: [mutation-observers, microtask-checkpoint]
source: |
  const text = document.createTextNode('');
  new MutationObserver(() => { text.data = 'again'; }).observe(text, { characterData: true });
  setTimeout(() => console.log('timer'));
  text.data = 'start';
  console.log('script');
expect:
  browser:
    log: [script]
    end: starved
