title: A dependent signal is marked as aborted before its source fires
rules: [abort-signals]
notes: >-
  Discussed in https://github.com/nodejs/node/issues/54466
source: |
  const root = new AbortController();
  const derived = AbortSignal.any([root.signal]);
  derived.onabort = () => console.log('derived event');
  root.signal.onabort = () => console.log('root event, derived.aborted=' + derived.aborted);
  root.abort();
expect:
  browser: ['root event, derived.aborted=true', derived event]
  node@18+: ['root event, derived.aborted=true', derived event]
  node@18: ['root event, derived.aborted=false', derived event]
  node@20: ['root event, derived.aborted=false', derived event]
  node@20.0-20.2:
    log: []
    end: exit
    code: 1
  node@22.0-22.9: ['root event, derived.aborted=false', derived event]
web_standard: ['root event, derived.aborted=true', derived event]
