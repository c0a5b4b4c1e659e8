import { readFile, writeFile } from 'node:fs/promises';

/** A file's text, which is cached until it is next saved. */
export class Settings {
  /** @type {string | undefined} */
  #cached;
  #saves = 0;

  /** @param {string} file */
  constructor(file) {
    this.file = file;
  }

  async load() {
    if (this.#cached !== undefined) return this.#cached;
    const saves = this.#saves;
    const text = await readFile(this.file, 'utf8');
    if (saves === this.#saves) this.#cached = text;
    return text;
  }

  /** @param {string} text */
  async save(text) {
    await writeFile(this.file, text);
    this.#saves++;
    this.#cached = undefined;
  }
}
