// One file, folder or link. It is read from the disk when first needed, and changed only in memory.
'use strict';

const { tell } = require('../channel.cjs');
const { currentDate } = require('../clock.cjs');
const { binding } = require('../internals.cjs');
const { refuse, sample } = require('../report.cjs');
const { fail } = require('./errors.cjs');

const { Buffer } = globalThis;
const { S_IFMT, S_IFDIR, S_IFLNK, S_IFREG, O_RDONLY, R_OK, W_OK, X_OK } = binding('constants').fs;
/** The real binding's functions that only read. */
const { close, lstat, open, read, readdir, readlink } = binding('fs');

/** The places in Node's array of a file's status. Each time is seconds and then nanoseconds. */
const FIELD = { dev: 0, mode: 1, nlink: 2, uid: 3, gid: 4, blksize: 6, ino: 7, size: 8, blocks: 9, atime: 10, mtime: 12, ctime: 14, birthtime: 16 };
const FIELD_COUNT = 18;
const BLOCK_BYTES = 4096;
/** The unit of the field `blocks`. */
const SECTOR_BYTES = 512;
const MOST_NAME_BYTES = 255;
const ROOT = 0;
/** The kernel makes up what these hold at each read. */
const KERNEL_FOLDERS = ['/proc/', '/sys/'];
/** To read these blocks, or takes something away. */
const KERNEL_STREAMS = ['/proc/kmsg', '/sys/kernel/debug/', '/sys/kernel/tracing/'];
const NULL_DEVICE = '/dev/null';

const user = { uid: process.getuid?.() ?? 0, gid: process.getgid?.() ?? 0, groups: process.getgroups?.() ?? [] };
/** The numbers of new inodes start far above the disk's. */
let lastNumber = 2 ** 40;

/** Calls the real binding. @param {Function} call @param {unknown[]} args */
function onDisk(call, ...args) {
  try {
    return call(...args);
  } catch (/** @type {any} */ error) {
    return fail(error.code);
  }
}

class Inode {
  /** @type {Buffer | undefined} */
  #data;
  /** @type {string | undefined} */
  #target;
  /** @type {Map<string, Inode | null>} Null for a name that is known to be absent. */
  #children = new Map();
  isChanged = false;

  /** @param {number[]} status @param {string} [diskPath] Where it lies on the disk, whatever its name is by now. */
  constructor(status, diskPath) {
    this.status = status;
    this.diskPath = diskPath;
  }

  /** @param {string} path */
  static fromDisk(path) {
    const status = lstat(path, false, undefined, false);
    return status === undefined ? null : new Inode(Array.from(status).slice(0, FIELD_COUNT), path);
  }

  /** @param {number} mode Its type and permissions. @param {Inode} parent @param {string} [target] */
  static create(mode, parent, target) {
    const inode = new Inode(new Array(FIELD_COUNT).fill(0));
    const fields = { dev: parent.status[FIELD.dev], mode, nlink: 1, uid: user.uid, gid: user.gid, blksize: BLOCK_BYTES, ino: ++lastNumber };
    for (const [name, value] of Object.entries(fields)) inode.set(/** @type {keyof typeof FIELD} */ (name), value);
    for (const time of /** @type {const} */ (['atime', 'mtime', 'ctime', 'birthtime'])) inode.setTime(time, currentDate() / 1000);
    inode.#target = target;
    inode.set('size', inode.isFolder ? BLOCK_BYTES : Buffer.byteLength(target ?? ''));
    return inode;
  }

  get type() {
    return this.status[FIELD.mode] & S_IFMT;
  }

  get isFolder() {
    return this.type === S_IFDIR;
  }

  get isLink() {
    return this.type === S_IFLNK;
  }

  get size() {
    return this.status[FIELD.size];
  }

  /** @param {keyof typeof FIELD} field */
  get(field) {
    return this.status[FIELD[field]];
  }

  /** @param {keyof typeof FIELD} field @param {number} value */
  set(field, value) {
    this.status[FIELD[field]] = value;
  }

  /** @param {'atime' | 'mtime' | 'ctime' | 'birthtime'} field @param {number} seconds */
  setTime(field, seconds) {
    this.status.splice(FIELD[field], 2, Math.floor(seconds), Math.round((seconds % 1) * 1e6) * 1e3);
  }

  #noteChange() {
    if (!this.isChanged) tell('wroteFiles');
    this.isChanged = true;
    this.setTime('ctime', currentDate() / 1000);
  }

  #touch() {
    this.#noteChange();
    this.setTime('mtime', currentDate() / 1000);
  }

  /** Comes before a change of the mode or the times, which only the owner may make. */
  changeStatus() {
    if (user.uid !== ROOT && user.uid !== this.get('uid')) fail('EPERM');
    this.#noteChange();
  }

  /** Fails unless the user has these rights. @param {number} rights Of `R_OK`, `W_OK` and `X_OK`. */
  require(rights) {
    const mode = this.get('mode');
    let granted = mode;
    if (user.uid === ROOT) granted = R_OK | W_OK | (this.isFolder || mode & 0o111 ? X_OK : 0);
    else if (user.uid === this.get('uid')) granted = mode >> 6;
    else if (user.groups.includes(this.get('gid'))) granted = mode >> 3;
    if ((granted & rights) !== rights) fail('EACCES');
  }

  /** Refuses a device, a pipe or a socket. */
  requirePlain() {
    const path = this.diskPath ?? '';
    const isPlain = (this.isFolder || this.type === S_IFREG) && !KERNEL_STREAMS.some((start) => path.startsWith(start));
    if (!isPlain && path !== NULL_DEVICE) refuse(`opening \`${path}\`, which is not a plain file`);
    if (this.type === S_IFREG && KERNEL_FOLDERS.some((folder) => path.startsWith(folder))) sample('measurement');
  }

  get target() {
    return (this.#target ??= /** @type {string} */ (onDisk(readlink, this.diskPath, 'utf8')));
  }

  get data() {
    if (this.isFolder) fail('EISDIR');
    return (this.#data ??= this.#readDisk());
  }

  set data(bytes) {
    if (this.diskPath === NULL_DEVICE) return;
    this.#data = bytes;
    this.set('size', bytes.length);
    this.set('blocks', Math.ceil(bytes.length / BLOCK_BYTES) * (BLOCK_BYTES / SECTOR_BYTES));
    this.#touch();
  }

  /** The size of a file that the kernel makes up says nothing, so this reads to the end. */
  #readDisk() {
    if (this.diskPath === undefined) return Buffer.alloc(0);
    const fd = onDisk(open, this.diskPath, O_RDONLY, 0);
    let bytes = Buffer.alloc(this.size + BLOCK_BYTES);
    let length = 0;
    try {
      for (let more = 1; more > 0; length += more) {
        if (length === bytes.length) bytes = Buffer.concat([bytes], length * 2);
        more = onDisk(read, fd, bytes, length, bytes.length - length, -1);
      }
    } finally {
      close(fd);
    }
    // `resize` grows into the rest of a buffer, so this must have none.
    return Buffer.from(new Uint8Array(bytes.subarray(0, length)).buffer);
  }

  /** Cuts the file, or pads it with zeros. @param {number} length */
  resize(length) {
    const old = length === 0 ? Buffer.alloc(0) : this.data;
    const grows = length > old.length;
    if (grows && old.byteOffset + length <= old.buffer.byteLength) {
      this.data = Buffer.from(old.buffer, old.byteOffset, length);
      return;
    }
    // Spare room keeps a long run of appends from copying the file each time.
    const bytes = Buffer.from(new ArrayBuffer(grows ? length * 2 : length), 0, length);
    old.copy(bytes);
    this.data = bytes;
  }

  /** @param {Uint8Array} bytes @param {number} position */
  write(bytes, position) {
    if (this.diskPath === NULL_DEVICE || bytes.length === 0) return;
    if (position + bytes.length > this.data.length) this.resize(position + bytes.length);
    this.data.set(bytes, position);
    this.#touch();
  }

  /** @param {string} text */
  replaceText(text) {
    this.resize(0);
    this.write(Buffer.from(text), 0);
  }

  /** @param {string} name */
  child(name) {
    if (!this.isFolder) fail('ENOTDIR');
    this.require(X_OK);
    if (Buffer.byteLength(name) > MOST_NAME_BYTES) fail('ENAMETOOLONG');
    let child = this.#children.get(name);
    if (child === undefined) {
      child = this.diskPath === undefined ? null : Inode.fromDisk(`${this.diskPath === '/' ? '' : this.diskPath}/${name}`);
      this.#children.set(name, child);
    }
    return child;
  }

  /** @param {string} name @param {Inode | null} child */
  setChild(name, child) {
    this.require(W_OK);
    this.#children.set(name, child);
    this.#touch();
  }

  /** What a folder holds, in the order that libuv sorts it. @returns {[string, Inode][]} */
  entries() {
    if (!this.isFolder) fail('ENOTDIR');
    const stored = this.diskPath === undefined ? [] : onDisk(readdir, this.diskPath, 'utf8', false);
    const names = [...new Set([...stored, ...this.#children.keys()])];
    names.sort((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b)));
    return names.flatMap((name) => {
      const child = this.child(name);
      return child === null ? [] : [/** @type {[string, Inode]} */ ([name, child])];
    });
  }
}

module.exports = Inode;
