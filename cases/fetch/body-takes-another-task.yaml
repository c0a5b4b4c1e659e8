title: Reading a body takes another task, even when it has long arrived
rules: [fetch-tasks, microtask-checkpoint]
files:
  data.json: |
    {"word": "body"}
source: |
  fetch('data.json').then((response) => setTimeout(async () => {
    response.json().then(({ word }) => console.log(word));
    for (let step = 0; step < 20; step++) await null;
    console.log('twenty microtasks');
  }, 30));
expect:
  browser: [twenty microtasks, body]
