// The file system as the program sees it: the disk, under its own changes.
'use strict';

const { binding } = require('../internals.cjs');
const { Errno, fail } = require('./errors.cjs');
const Inode = require('./inode.cjs');

const { Buffer } = globalThis;
const { S_IFDIR, S_IFLNK, S_IFREG, S_IFSOCK } = binding('constants').fs;
const { cwd: realFolder, umask } = binding('process_methods');
const MOST_LINKS = 40;
const NO_FOLLOW = { follow: false };

/**
 * Where a path leads.
 * @typedef {{ parent: Inode, name: string, inode: Inode | null, path: string }} Entry
 */

/** @type {Inode | undefined} */
let root;
/** @type {string | undefined} */
let folder;
/** @type {string[]} The folders in which a package.json has been changed. */
const changedPackages = [];

const workingFolder = () => (folder ??= /** @type {string} */ (realFolder()));

/** @param {unknown} path A string or a buffer. */
const textOf = (path) => (path instanceof Uint8Array ? Buffer.from(path).toString() : String(path));

/** Whether only a folder can have this path, whatever is there now. @param {unknown} path */
const namesFolder = (path) => textOf(path).endsWith('/');

/** @param {unknown} given @param {{ follow: boolean }} options Whether to follow a link at the end. @returns {Entry} */
function resolve(given, { follow }) {
  const path = textOf(given);
  if (path === '') fail('ENOENT');
  root ??= /** @type {Inode} */ (Inode.fromDisk('/'));
  const rest = (path.startsWith('/') ? path : `${workingFolder()}/${path}`).split('/').reverse();
  /** @type {Entry[]} */
  const trail = [{ parent: root, name: '', inode: root, path: '' }];
  for (let links = 0; rest.length > 0;) {
    const name = /** @type {string} */ (rest.pop());
    const { inode: parent, path: above } = /** @type {Entry} */ (trail.at(-1));
    if (parent !== null && !parent.isFolder) fail('ENOTDIR');
    if (name === '') continue;
    if (parent === null) return fail('ENOENT');
    if (name === '..' && trail.length > 1) trail.pop();
    if (name === '.' || name === '..') continue;
    const inode = parent.child(name);
    if (inode?.isLink && (follow || rest.length > 0)) {
      if (++links > MOST_LINKS) fail('ELOOP');
      if (inode.target.startsWith('/')) trail.length = 1;
      rest.push(...inode.target.split('/').reverse());
    } else {
      trail.push({ parent, name, inode, path: `${above}/${name}` });
    }
  }
  const entry = /** @type {Entry} */ (trail.at(-1));
  return entry.path === '' ? { ...entry, path: '/' } : entry;
}

/** The same, for something that must exist. @param {unknown} path */
function find(path, options = { follow: true }) {
  const entry = resolve(path, options);
  return { ...entry, inode: entry.inode ?? fail('ENOENT') };
}

/** What is at a path, or null if for any reason nothing can be reached there. @param {unknown} path */
function peek(path, options = { follow: true }) {
  try {
    return resolve(path, options);
  } catch (error) {
    if (error instanceof Errno) return null;
    throw error;
  }
}

/** @param {Entry} entry */
function noteChange({ name, path }) {
  if (name === 'package.json') changedPackages.push(path.slice(0, -name.length));
}

/** @param {Entry} entry @param {Inode | null} inode */
function put(entry, inode) {
  noteChange(entry);
  entry.parent.setChild(entry.name, inode);
}

/** @param {Entry} entry @param {number} mode @param {string} [target] */
function create(entry, mode, target) {
  if (entry.inode !== null) fail('EEXIST');
  const inode = Inode.create(mode & ~(target === undefined ? umask(undefined) : 0), entry.parent, target);
  put(entry, inode);
  return inode;
}

/** @param {unknown} path */
function changeFolder(path) {
  const entry = find(path);
  if (!entry.inode.isFolder) fail('ENOTDIR');
  folder = entry.path;
}

module.exports = {
  NO_FOLLOW,
  changeFolder,
  createFile: (/** @type {Entry} */ entry, /** @type {number} */ mode) => create(entry, S_IFREG | (mode & 0o7777)),
  createFolder: (/** @type {Entry} */ entry, /** @type {number} */ mode) => create(entry, S_IFDIR | (mode & 0o7777)),
  createLink: (/** @type {Entry} */ entry, /** @type {string} */ target) => create(entry, S_IFLNK | 0o777, target),
  createSocket: (/** @type {Entry} */ entry) => create(entry, S_IFSOCK | 0o777),
  find,
  isInChangedPackage: (/** @type {string} */ path) => changedPackages.some((above) => `${path}/`.startsWith(above)),
  namesFolder,
  noteChange,
  peek,
  put,
  resolve,
  textOf,
  workingFolder,
};
