// Turns of the loop on the host page's own sources, which no program or preload can touch.

const { port1, port2 } = new MessageChannel();
/** @type {(() => void)[]} */
const waiting = [];
port1.onmessage = () => waiting.shift()?.();

/** @returns {Promise<void>} */
export function nextTask() {
  port2.postMessage(null);
  return new Promise((resolve) => waiting.push(resolve));
}

export function nextFrame() {
  return new Promise((resolve) => requestAnimationFrame(resolve));
}
