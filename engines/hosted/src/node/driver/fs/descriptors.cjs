// Open files.
'use strict';

const { binding } = require('../internals.cjs');
const { refuse, run } = require('../report.cjs');
const stdio = require('../stdio.cjs');
const { fail } = require('./errors.cjs');
const tree = require('./tree.cjs');

const { Buffer } = globalThis;
const { O_APPEND, O_CREAT, O_DIRECTORY, O_EXCL, O_NOFOLLOW, O_RDONLY, O_TRUNC, O_WRONLY, R_OK, W_OK } = binding('constants').fs;
const ACCESS_MODE = 3;
const STDIN = 0;

/** @typedef {{ inode: import('./inode.cjs'), path: string, flags: number, position: number }} Descriptor */

/** @type {Map<number, Descriptor>} */
const table = new Map();

/** @param {number} flags */
const isReadable = (flags) => (flags & ACCESS_MODE) !== O_WRONLY;
/** @param {number} flags */
const isWritable = (flags) => (flags & ACCESS_MODE) !== O_RDONLY;
/** Whether opening with these flags can itself change anything. @param {number} flags */
const opensByWriting = (flags) => (flags & (O_CREAT | O_TRUNC)) !== 0;

/** @param {unknown} path @param {number} flags @param {number} mode */
function open(path, flags, mode) {
  const isExclusive = Boolean(flags & O_CREAT && flags & O_EXCL);
  const entry = tree.resolve(path, { follow: !isExclusive && !(flags & O_NOFOLLOW) });
  if (flags & O_CREAT && tree.namesFolder(path)) fail('EISDIR');
  let { inode } = entry;
  if (inode === null || isExclusive) {
    inode = flags & O_CREAT ? tree.createFile(entry, mode) : fail('ENOENT');
  } else {
    if (inode.isLink) fail('ELOOP');
    if (flags & O_DIRECTORY && !inode.isFolder) fail('ENOTDIR');
    if (inode.isFolder && (isWritable(flags) || flags & O_CREAT)) fail('EISDIR');
    inode.require((isReadable(flags) ? R_OK : 0) | (isWritable(flags) ? W_OK : 0));
    inode.requirePlain();
    if (isWritable(flags)) tree.noteChange(entry);
    if (flags & O_TRUNC) inode.resize(0);
  }
  let fd = run.variant.first_id;
  while (table.has(fd)) fd++;
  table.set(fd, { inode, path: entry.path, flags, position: 0 });
  return fd;
}

/** @param {number} fd */
function get(fd) {
  if (fd === STDIN) refuse('reading standard input');
  if (fd === stdio.STDOUT || fd === stdio.STDERR) refuse('using standard output or standard error as a file');
  return table.get(fd) ?? fail('EBADF');
}

/** @param {number} fd */
function close(fd) {
  get(fd);
  table.delete(fd);
}

/** Whether a position is given. Otherwise the descriptor's own is used, and moves. @param {unknown} position */
const isPosition = (position) => (typeof position === 'number' || typeof position === 'bigint') && position >= 0;

/** @param {number} fd @param {Uint8Array[]} targets @param {unknown} position */
function read(fd, targets, position) {
  const file = get(fd);
  if (!isReadable(file.flags)) fail('EBADF');
  const start = isPosition(position) ? Number(position) : file.position;
  let end = start;
  for (const target of targets) {
    const bytes = file.inode.data.subarray(end, end + target.length);
    target.set(bytes);
    end += bytes.length;
  }
  if (!isPosition(position)) file.position = end;
  return end - start;
}

/** Reads all that the file has now, from the descriptor's position on. @param {number} fd */
function readRest(fd) {
  const { inode, position } = get(fd);
  const bytes = Buffer.allocUnsafeSlow(Math.max(inode.data.length - position, 0));
  read(fd, [bytes], null);
  return bytes;
}

/** @param {number} fd @param {Uint8Array} bytes @param {unknown} position */
function write(fd, bytes, position) {
  if (fd === stdio.STDOUT || fd === stdio.STDERR) {
    stdio.write(fd, bytes);
    return bytes.length;
  }
  const file = get(fd);
  if (!isWritable(file.flags)) fail('EBADF');
  let start = isPosition(position) ? Number(position) : file.position;
  if (file.flags & O_APPEND) start = file.inode.size;
  file.inode.write(bytes, start);
  if (!isPosition(position)) file.position = start + bytes.length;
  return bytes.length;
}

/** @param {number} fd */
const peek = (fd) => table.get(fd);

module.exports = { close, get, isPosition, isWritable, open, opensByWriting, peek, read, readRest, write };
