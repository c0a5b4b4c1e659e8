title: A timer may fall due while a dialog is open, or may not
rules: [dialogs, timer-order]
source: |
  setTimeout(() => console.log('long'), 100);
  alert('Read this');
  setTimeout(() => console.log('short'));
expect:
  browser:
    any_of:
      - ['[alert] Read this', short, long]
      - ['[alert] Read this', long, short]
