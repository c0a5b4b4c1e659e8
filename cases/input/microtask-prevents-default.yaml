title: preventDefault after an await is in time for a user's click
rules: [user-input, event-dispatch, await]
notes: The box is ticked during dispatch, and put back afterwards if the event was cancelled.
html: <input type="checkbox">
input:
  - click: input
source: |
  const box = document.querySelector('input');
  box.addEventListener('click', async (event) => {
    console.log('during: ' + box.checked);
    setTimeout(() => console.log('after: ' + box.checked));
    await null;
    event.preventDefault();
  });
  box.addEventListener('change', () => console.log('change'));
expect:
  browser: ['during: true', 'after: false']
