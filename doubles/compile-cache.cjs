// Compiling a DOM is most of a run, so the compiled code is kept beside the packages.
const { enableCompileCache } = /** @type {any} */ (require('node:module'));

enableCompileCache(`${__dirname}/node_modules/.cache`);
