title: preventDefault after an await is too late for a script's event
rules: [event-dispatch, await]
source: |
  const target = new EventTarget();
  target.addEventListener('ping', async (event) => {
    await null;
    event.preventDefault();
    console.log('prevented');
  });
  console.log('goes ahead: ' + target.dispatchEvent(new Event('ping', { cancelable: true })));
expect:
  browser: ['goes ahead: true', prevented]
