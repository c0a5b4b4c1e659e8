title: Two fetches finish in any order, and a missing file is a response too
rules: [fetch-tasks]
files:
  data.txt: |
    hello
source: |
  for (const name of ['data.txt', 'missing.txt']) {
    fetch(name).then((response) => console.log('status ' + response.status));
  }
expect:
  browser:
    any_of:
      - [status 200, status 404]
      - [status 404, status 200]
