// Replaces the native `Promise` with that of core-js, as a bundle for old browsers does on those.
// Async functions stay native, as they do when code is polyfilled and not compiled.
require('core-js/configurator')({ usePolyfill: ['Promise'] });
require('core-js/actual/promise');
