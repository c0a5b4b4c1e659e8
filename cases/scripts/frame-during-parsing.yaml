title: A frame may come before the page is parsed to its end
rules: [script-order, rendering-order]
page: |
  <body>
  <script>requestAnimationFrame(() => console.log('frame'));</script>
  <script>console.log('second script');</script>
  <script type="module">console.log('module');</script>
expect:
  browser:
    any_of:
      - [frame, second script, module]
      - [second script, frame, module]
      - [second script, module, frame]
