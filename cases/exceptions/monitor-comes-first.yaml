title: A monitor sees an exception first, and does not prevent the crash
rules: [uncaught-exceptions]
basis: internal
source: |
  process.on('uncaughtExceptionMonitor', (error, origin) => console.log('monitor ' + origin));
  process.on('exit', () => console.log('exit'));
  setImmediate(() => { throw new Error(); });
  setImmediate(() => console.log('next immediate'));
expect:
  node:
    log: [monitor uncaughtException, exit]
    end: exit
    code: 1
  node@10:
    log: [exit]
    end: exit
    code: 1
