title: An exception leaves a for await loop only after the generator's cleanup has finished
rules: [async-iteration, async-generators]
source: |
  async function* resource() {
    try {
      yield;
    } finally {
      await new Promise((resolve) => setTimeout(resolve, 0));
      console.log('cleaned up');
    }
  }
  (async () => {
    for await (const item of resource()) throw new Error();
  })().catch(() => console.log('caught'));
expect: [cleaned up, caught]
