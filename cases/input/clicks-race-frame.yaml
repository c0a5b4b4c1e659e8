title: Two clicks may share a frame, or have one between them
rules: [user-input, rendering-order]
html: <p id="one">One</p><p id="two">Two</p>
input:
  - click: '#one'
  - click: '#two'
source: |
  document.getElementById('one').onclick = () => {
    console.log('click one');
    requestAnimationFrame(() => console.log('frame'));
  };
  document.getElementById('two').onclick = () => console.log('click two');
expect:
  browser:
    any_of:
      - [click one, frame, click two]
      - [click one, click two, frame]
