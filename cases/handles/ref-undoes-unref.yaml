title: Calling ref once undoes any number of unref calls
rules: [timer-handles]
source: |
  setTimeout(() => console.log('timer'), 2).unref().unref().ref();
expect:
  node: [timer]
