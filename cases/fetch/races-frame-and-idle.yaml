title: A fetch on its way holds back neither a frame nor an idle callback
rules: [fetch-tasks, idle-callbacks, rendering-order]
files:
  data.txt: |
    hello
source: |
  fetch('data.txt').then(() => console.log('response'));
  requestAnimationFrame(() => console.log('frame'));
  requestIdleCallback(() => console.log('idle'));
expect:
  browser:
    any_of:
      - [response, frame, idle]
      - [response, idle, frame]
      - [idle, response, frame]
      - [frame, response, idle]
      - [frame, idle, response]
      - [idle, frame, response]
