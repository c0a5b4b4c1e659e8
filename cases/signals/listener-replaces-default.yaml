title: With a listener for SIGTERM, the process carries on with its work
rules: [signal-events]
source: |
  const keepAlive = setTimeout(() => {}, 5000);
  process.on('SIGTERM', () => {
    console.log('SIGTERM');
    setImmediate(() => {
      console.log('cleaned up');
      clearTimeout(keepAlive);
    });
  });
  process.on('exit', () => console.log('exit'));
  process.kill(process.pid, 'SIGTERM');
expect:
  node@18+: [SIGTERM, cleaned up, exit]
