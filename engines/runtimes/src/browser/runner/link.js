// The connection to loopcheck. link.rs is the other end, and protocol.rs lists the messages.

/** Well under what Chromium's socket takes before it needs the event loop to go on sending. */
const BURST_BYTES = 48_000;
const PIECE_LENGTH = 8_000;
const MOST_BYTES_PER_CHARACTER = 3;

export const isFirefox = navigator.userAgent.includes('Firefox/');

export class Link {
  #socket = new WebSocket(`ws://${location.hostname}:${location.search.slice(1)}${location.pathname}`);
  #sent = 0;
  #burst = 0;

  /** @param {(message: any) => void} onMessage */
  constructor(onMessage) {
    this.#socket.onopen = () => this.send('ready');
    this.#socket.onmessage = (event) => {
      if (this.#socket.bufferedAmount === 0) this.#burst = 0;
      onMessage(JSON.parse(event.data));
    };
  }

  /**
   * Sends at once, even from a callback that never returns.
   * @param {string | object} message
   */
  send(message) {
    const text = JSON.stringify(message);
    this.#socket.send(text);
    this.#sent += 1;
    this.#burst += text.length * MOST_BYTES_PER_CHARACTER;
    if (this.#burst > BURST_BYTES) this.#waitForReceipt();
  }

  /**
   * Sends the text of one `console.log`.
   * @param {string} text
   */
  print(text) {
    this.send({ print: this.sendPieces(text) });
  }

  /**
   * Sends the start of a long text, and gives the rest, which is short enough for one message.
   * @param {string} text
   */
  sendPieces(text) {
    let rest = text;
    while (rest.length > PIECE_LENGTH) {
      const end = rest.slice(0, PIECE_LENGTH).isWellFormed() ? PIECE_LENGTH : PIECE_LENGTH - 1;
      this.send({ piece: rest.slice(0, end).toWellFormed() });
      rest = rest.slice(end);
    }
    return rest.toWellFormed();
  }

  /**
   * The address of an empty script, served once loopcheck has read all our messages.
   * @param {number} more How many that are not sent yet it waits for.
   */
  receiptAddress(more) {
    return new URL(`.loopcheck/receipt.js?${this.#sent + more}`, location.href).href;
  }

  #waitForReceipt() {
    this.#burst = 0;
    // Firefox needs no waiting, and would run tasks during it.
    if (isFirefox) return;
    const request = new XMLHttpRequest();
    request.open('GET', this.receiptAddress(0), false);
    request.send();
  }
}
