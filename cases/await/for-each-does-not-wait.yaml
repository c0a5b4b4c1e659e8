title: Async callbacks of forEach all start before any of them resumes
rules: [await]
source: |
  ['A', 'B'].forEach(async (item) => {
    console.log('start ' + item);
    await 0;
    console.log('end ' + item);
  });
  console.log('forEach returned');
expect: [start A, start B, forEach returned, end A, end B]
