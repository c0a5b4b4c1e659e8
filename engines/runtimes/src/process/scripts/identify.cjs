// Says which runtime this is.
const { node, uv, deno, bun } = process.versions;
console.log(JSON.stringify({ binary: process.execPath, node, uv, deno, bun }));
