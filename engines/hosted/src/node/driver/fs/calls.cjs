// The functions of Node's `fs` binding: what each touches, and what it does.
'use strict';

const { binding, internal } = require('../internals.cjs');
const { refuse, sample } = require('../report.cjs');
const { ANY_NUMBER_OF_TRIPS } = require('../requests.cjs');
const { currentFrames, isPrograms } = require('../stack.cjs');
const { firstMissing, lists, ofDescriptor, reads, writes } = require('./accesses.cjs');
const descriptors = require('./descriptors.cjs');
const { fail } = require('./errors.cjs');
const operations = require('./operations.cjs');
const tree = require('./tree.cjs');

/** @typedef {import('./inode.cjs')} Inode */

/**
 * One call, with its arguments.
 * @typedef {object} Call
 * @property {string} syscall The name in its errors.
 * @property {unknown} [path]
 * @property {unknown} [dest]
 * @property {() => import('../conflicts.cjs').Access[]} touches
 * @property {() => unknown} act
 * @property {{ least: number, most: number }} [trips]
 */

const { Buffer } = globalThis;
const constants = binding('constants').fs;
const { statValues, bigintStatValues } = binding('fs');
const { getValidatedFd } = internal('internal/fs/utils');
const { validateInteger } = internal('internal/validators');
const { NO_FOLLOW } = tree;

const ENTRY_TYPES = new Map([
  [constants.S_IFREG, constants.UV_DIRENT_FILE], [constants.S_IFDIR, constants.UV_DIRENT_DIR],
  [constants.S_IFLNK, constants.UV_DIRENT_LINK], [constants.S_IFIFO, constants.UV_DIRENT_FIFO],
  [constants.S_IFSOCK, constants.UV_DIRENT_SOCKET], [constants.S_IFCHR, constants.UV_DIRENT_CHAR],
  [constants.S_IFBLK, constants.UV_DIRENT_BLOCK],
]);

/** @param {Inode} inode */
const entryType = (inode) => ENTRY_TYPES.get(inode.type);

/** @param {string} name @param {BufferEncoding | 'buffer' | undefined} encoding */
function encode(name, encoding) {
  return encoding === 'buffer' ? Buffer.from(name) : Buffer.from(name).toString(encoding ?? 'utf8');
}

/** The `mode` of `access` or of `copyFile`, which is three bits. @param {any} mode @returns {number} */
function validMode(mode) {
  validateInteger(mode ?? 0, 'mode', 0, 7);
  return mode ?? 0;
}

/** @param {ArrayBufferView} view */
const bytesOf = (view) => new Uint8Array(view.buffer, view.byteOffset, view.byteLength);

/** Node reads the last synchronous result from a shared array too. @param {Inode} inode @param {boolean} isBigInt */
function status(inode, isBigInt) {
  const fields = isBigInt ? BigInt64Array.from(inode.status, BigInt) : Float64Array.from(inode.status);
  (isBigInt ? bigintStatValues : statValues).set(fields);
  return fields;
}

/** The times of what the program has written are the clock's. @param {Inode} inode */
function sampleTimes(inode) {
  if (inode.isChanged || inode.diskPath === undefined) sample('clock');
}

/** @param {string} syscall @param {{ follow: boolean }} options */
function statCall(syscall, options) {
  return (/** @type {any[]} */ ...[path, isBigInt, , mustExist]) => onPath(syscall, path, reads, () => {
    if (mustExist === false && tree.peek(path, options)?.inode == null) return undefined;
    const { inode } = tree.find(path, options);
    sampleTimes(inode);
    return status(inode, isBigInt);
  });
}

/** @param {number} fd @param {boolean} isBigInt */
function fstatCall(fd, isBigInt) {
  // To read a whole file, Node asks for its status too, and looks only at the size.
  const isShown = currentFrames()[0]?.getFunctionName()?.includes('fstat');
  return onFile('fstat', fd, false, (inode) => {
    if (isShown) sampleTimes(inode);
    return status(inode, isBigInt);
  });
}

/** @param {string} syscall @param {unknown} path @param {typeof reads} touch @param {() => unknown} act @returns {Call} */
function onPath(syscall, path, touch, act) {
  return { syscall, path, touches: () => touch(path), act };
}

/** @param {string} syscall @param {unknown} path @param {unknown} dest @param {typeof reads} touchFirst @param {() => unknown} act @returns {Call} */
function onTwoPaths(syscall, path, dest, touchFirst, act) {
  return { syscall, path, dest, touches: () => [...touchFirst(path), ...writes(dest)], act };
}

/** @param {string} syscall @param {number} fd @param {boolean} changesFile @param {(inode: Inode) => unknown} act @returns {Call} */
function onFile(syscall, fd, changesFile, act) {
  getValidatedFd(fd);
  const touches = () => ofDescriptor(fd, { writes: changesFile, changesDescriptor: false });
  return { syscall, touches, act: () => act(descriptors.get(fd).inode) };
}

/** @param {number} fd @param {Uint8Array[]} targets @param {unknown} position @returns {Call} */
function readCall(fd, targets, position) {
  getValidatedFd(fd);
  const touches = () => ofDescriptor(fd, { writes: false, changesDescriptor: !descriptors.isPosition(position) });
  return { syscall: 'read', touches, act: () => descriptors.read(fd, targets, position) };
}

/** @param {number} fd @param {() => Uint8Array} bytes @param {unknown} position @returns {Call} */
function writeCall(fd, bytes, position) {
  getValidatedFd(fd);
  const touches = () => ofDescriptor(fd, { writes: true, changesDescriptor: true });
  return { syscall: 'write', touches, act: () => descriptors.write(fd, bytes(), position) };
}

function isOpenedByProgram() {
  const [opener, caller] = currentFrames();
  return Boolean(opener?.getFunctionName()?.startsWith('open')) && isPrograms(caller);
}

/** @param {unknown} path @param {number} flags @param {number} mode */
function openCall(path, flags, mode) {
  // Node also opens files for its own ends, and shows those numbers to no one.
  if (isOpenedByProgram()) sample('id');
  return onPath('open', path, descriptors.opensByWriting(flags) ? writes : reads, () => descriptors.open(path, flags, mode));
}

/** Node 26 walks a tree in C++, a folder at a time. @param {string} base @param {any} encoding @param {boolean} withTypes */
function listAll(base, encoding, withTypes) {
  const folders = [''];
  /** @type {[string, string, Inode][]} */
  const found = [];
  /** @type {number[]} */
  const counts = [];
  for (const folder of folders) {
    const entries = operations.list(`${base}/${folder}`);
    counts.push(entries.length);
    for (const [name, inode] of entries) {
      const path = folder === '' ? name : `${folder}/${name}`;
      found.push([name, path, inode]);
      if (inode.isLink) refuse('listing a tree that has links');
      if (inode.isFolder) folders.push(path);
    }
  }
  if (!withTypes) return found.map(([, path]) => encode(path, encoding));
  const names = found.map(([name]) => encode(name, encoding));
  return [names, found.map(([, , inode]) => entryType(inode)), counts, folders.map((folder) => encode(folder, encoding))];
}

/** @type {Record<string, (...args: any[]) => Call>} */
const CALLS = {
  open: openCall,
  close: (fd) => ({
    ...onFile('close', fd, false, () => descriptors.close(fd)),
    touches: () => ofDescriptor(fd, { writes: false, changesDescriptor: true }).slice(1),
  }),
  read: (fd, buffer, offset, length, position) => readCall(fd, [bytesOf(buffer).subarray(offset, offset + length)], position),
  readBuffers: (fd, buffers, position) => readCall(fd, buffers.map(bytesOf), position),
  writeBuffer: (fd, buffer, offset, length, position) => {
    const from = bytesOf(buffer).subarray(offset ?? 0);
    return writeCall(fd, () => from.subarray(0, length ?? from.length), position);
  },
  writeBuffers: (fd, buffers, position) => writeCall(fd, () => Buffer.concat(buffers.map(bytesOf)), position),
  writeString: (fd, text, position, encoding) => writeCall(fd, () => Buffer.from(text, Buffer.isEncoding(encoding) ? encoding : 'utf8'), position),
  fstat: fstatCall,
  fsync: (fd) => onFile('fsync', fd, false, () => {}),
  fdatasync: (fd) => onFile('fdatasync', fd, false, () => {}),
  ftruncate: (fd, length) => onFile('ftruncate', fd, true, (inode) => {
    if (!descriptors.isWritable(descriptors.get(fd).flags)) fail('EINVAL');
    inode.resize(length);
  }),
  fchmod: (fd, mode) => onFile('fchmod', fd, true, (inode) => operations.chmod(inode, mode)),
  fchown: (fd, uid, gid) => onFile('fchown', fd, false, (inode) => operations.chown(inode, uid, gid)),
  futimes: (fd, accessed, modified) => onFile('futime', fd, true, (inode) => operations.utimes(inode, accessed, modified)),

  stat: statCall('stat', { follow: true }),
  lstat: statCall('lstat', NO_FOLLOW),
  access: (path, mode) => {
    const rights = validMode(mode);
    return onPath('access', path, reads, () => tree.find(path).inode.require(rights));
  },
  existsSync: (path) => onPath('access', path, reads, () => tree.peek(path)?.inode != null),
  realpath: (path, encoding) => onPath('realpath', path, reads, () => encode(tree.find(path).path, encoding)),
  readlink: (path, encoding) => onPath('readlink', path, reads, () => encode(operations.readlink(path), encoding)),
  readdir: (path, encoding, withTypes) => onPath('scandir', path, lists, () => {
    const entries = operations.list(path);
    const names = entries.map(([name]) => encode(name, encoding));
    return withTypes ? [names, entries.map(([, inode]) => entryType(inode))] : names;
  }),
  readdirRecursive: (path, encoding, withTypes) => onPath('scandir', path, lists, () => listAll(String(path), encoding, withTypes)),

  mkdir: (path, mode, isRecursive) => {
    if (!isRecursive) return onPath('mkdir', path, writes, () => operations.mkdir(path, mode));
    // Node tries the deepest folder first, and each try is a trip.
    const trips = { least: 1, most: ANY_NUMBER_OF_TRIPS };
    return { ...onPath('mkdir', path, () => writes(firstMissing(path)), () => operations.mkdirAll(String(path), mode)), trips };
  },
  mkdtemp: (prefix, encoding) => onPath('mkdtemp', `${prefix}XXXXXX`, writes, () => encode(operations.mkdtemp(String(prefix)), encoding)),
  rmdir: (path) => onPath('rmdir', path, writes, () => operations.rmdir(path)),
  unlink: (path) => onPath('unlink', path, writes, () => operations.unlink(path)),
  rmSync: (path) => onPath('rm', path, writes, () => operations.removeAll(path)),
  chmod: (path, mode) => onPath('chmod', path, writes, () => operations.chmod(tree.find(path).inode, mode)),
  chown: (path, uid, gid) => onPath('chown', path, reads, () => operations.chown(tree.find(path).inode, uid, gid)),
  lchown: (path, uid, gid) => onPath('lchown', path, reads, () => operations.chown(tree.find(path, NO_FOLLOW).inode, uid, gid)),
  utimes: (path, accessed, modified) => onPath('utime', path, writes, () => operations.utimes(tree.find(path).inode, accessed, modified)),
  lutimes: (path, accessed, modified) => onPath('lutime', path, writes, () => operations.utimes(tree.find(path, NO_FOLLOW).inode, accessed, modified)),
  rename: (from, to) => onTwoPaths('rename', from, to, writes, () => operations.rename(from, to)),
  link: (existing, path) => onTwoPaths('link', existing, path, reads, () => operations.link(existing, path)),
  symlink: (target, path) => onTwoPaths('symlink', target, path, () => [], () => {
    tree.createLink(tree.resolve(path, NO_FOLLOW), String(target));
  }),
  copyFile: (from, to, mode) => {
    const flags = validMode(mode);
    return onTwoPaths('copyfile', from, to, reads, () => operations.copyFile(from, to, flags));
  },

  cpSyncCheckPaths: (...[from, to, , isRecursive]) => onPath('lstat', from, reads, () => {
    const [source, target] = [tree.find(from), tree.peek(to)];
    const fits = (target?.inode?.isFolder ?? source.inode.isFolder) === source.inode.isFolder && (isRecursive || !source.inode.isFolder);
    if (!fits || `${target?.path}/`.startsWith(`${source.path}/`)) refuse('an `fs.cp` that fails');
    operations.mkdirAll(internal('path').dirname(String(to)), 0o777);
  }),
  cpSyncOverrideFile: (from, to) => onTwoPaths('cp', from, to, reads, () => operations.copyFile(from, to, 0)),
  cpSyncCopyDir: (...[from, to, isForced, , , , keepsTimes]) => onTwoPaths('cp', from, to, lists, () => {
    if (!isForced || keepsTimes) refuse('`fs.cp` of a folder with `force: false` or `preserveTimestamps`');
    operations.copyAll(String(from), String(to));
  }),
};

module.exports = { CALLS, bytesOf, encode, entryType, onPath };
