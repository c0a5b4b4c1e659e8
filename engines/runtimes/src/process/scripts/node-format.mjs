// Deno and Bun lay objects out in their own ways, which says nothing about order.
import { format } from 'node:util';

const { log } = console;
for (const method of /** @type {const} */ (['log', 'info', 'debug'])) {
  console[method] = (...values) => log(format(...values));
}
