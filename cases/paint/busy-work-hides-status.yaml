title: A status set before busy work is never painted, even after an await
rules: [paint, run-to-completion, await]
html: <p>start</p>
watch: {paint: p}
source: |
  const label = document.querySelector('p');
  (async () => {
    label.textContent = 'working';
    await null;
    const start = Date.now();
    while (Date.now() - start < 40);
    label.textContent = 'done';
  })();
expect:
  browser: ['[paint] done']
