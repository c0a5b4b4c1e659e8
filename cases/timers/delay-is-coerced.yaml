title: A string or an object as a delay is converted to a number during the call
rules: [timer-conversion]
source: |
  setTimeout(() => console.log('string'), '40');
  setTimeout(() => console.log('object'), {
    valueOf() {
      console.log('converted');
      return 0;
    },
  });
  console.log('set');
expect:
  browser: [converted, set, object, string]
