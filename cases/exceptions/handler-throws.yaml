title: An exception in the handler ends the process with status 7, without an exit event
rules: [uncaught-exceptions, process-exit]
basis: internal
source: |
  process.on('exit', () => console.log('exit'));
  process.on('uncaughtException', () => {
    console.log('handler');
    throw new Error();
  });
  throw new Error();
expect:
  node:
    log: [handler]
    end: exit
    code: 7
