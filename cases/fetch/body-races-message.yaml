title: A message posted on the response races the body
rules: [fetch-tasks, task-sources]
files:
  data.txt: |
    body
source: |
  onmessage = () => console.log('message');
  fetch('data.txt').then(async (response) => {
    console.log('response');
    postMessage('', '*');
    console.log((await response.text()).trim());
  });
expect:
  browser:
    any_of:
      - [response, message, body]
      - [response, body, message]
