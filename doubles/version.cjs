// Prints the installed version of the package named.
console.log(require(`./node_modules/${process.argv[2]}/package.json`).version);
