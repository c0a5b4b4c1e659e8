title: An async function runs at once up to its first await, even of a plain value
rules: [await, run-to-completion]
source: |
  async function work() {
    console.log('before await');
    await 0;
    console.log('after await');
  }
  work();
  console.log('caller goes on');
expect: [before await, caller goes on, after await]
