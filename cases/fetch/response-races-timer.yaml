title: A response takes a task, which races a zero timer
rules: [fetch-tasks, task-sources]
files:
  data.txt: |
    hello
source: |
  fetch('data.txt').then((response) => console.log('status ' + response.status));
  setTimeout(() => console.log('timer'));
  Promise.resolve().then().then().then().then(() => console.log('microtask'));
expect:
  browser:
    any_of:
      - [microtask, status 200, timer]
      - [microtask, timer, status 200]
