title: A port of the global MessageChannel reports its closing to `on`, after the immediates
rules: [close-callbacks, event-target]
notes: The program loads no module, since loading `worker_threads` changes the ports of some runtimes.
module: true
source: |
  const { port1 } = new MessageChannel();
  port1.on('close', () => console.log('close'));
  port1.close();
  setImmediate(() => console.log('immediate'));
expect:
  node@18+: [immediate, close]
