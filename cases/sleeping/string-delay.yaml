title: From Node 20 a promise timer rejects a string delay instead of converting it
rules: [promise-timers, timer-delay]
basis: internal
source: |
  require('timers/promises').setTimeout('1').then(() => console.log('fulfilled'), (error) => console.log(error.code));
expect:
  node@18+: [ERR_INVALID_ARG_TYPE]
  node@18: [fulfilled]
  node@20.0-20.17: [fulfilled]
  node@22.0-22.7: [fulfilled]
