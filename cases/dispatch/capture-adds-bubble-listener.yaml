title: A capture listener at the target can add a listener for the same event's bubble phase
rules: [event-dispatch]
notes: The target is visited twice, and its list is copied at each visit.
html: <button>Go</button>
source: |
  const button = document.querySelector('button');
  button.addEventListener('click', () => {
    console.log('capture');
    button.addEventListener('click', () => console.log('added capture'), true);
    button.addEventListener('click', () => console.log('added bubble'));
  }, true);
  button.click();
expect:
  browser: [capture, added bubble]
