// The system's calls on paths, done on the tree in memory.
'use strict';

const { arbitraryId } = require('../chance.cjs');
const { binding, internal } = require('../internals.cjs');
const { refuse } = require('../report.cjs');
const descriptors = require('./descriptors.cjs');
const { fail } = require('./errors.cjs');
const tree = require('./tree.cjs');

/** @typedef {import('./inode.cjs')} Inode */

const { COPYFILE_EXCL, O_CREAT, O_EXCL, O_RDONLY, O_TRUNC, O_WRONLY, R_OK, S_IFMT } = binding('constants').fs;
const { basename, dirname } = internal('path');
const { NO_FOLLOW } = tree;
let temporaryFolders = 0;

/** @param {unknown} path @param {number} mode */
function mkdir(path, mode) {
  tree.createFolder(tree.resolve(path, NO_FOLLOW), mode);
}

/** `mkdir -p`. Gives the first folder that it made. @param {string} path @param {number} mode @returns {string | undefined} */
function mkdirAll(path, mode) {
  const found = tree.peek(path);
  if (found?.inode?.isFolder) return undefined;
  const needsParent = found === null && path !== dirname(path) && tree.peek(dirname(path))?.inode == null;
  const first = needsParent ? mkdirAll(dirname(path), mode) : undefined;
  mkdir(path, mode);
  return first ?? path;
}

/** @param {string} prefix */
function mkdtemp(prefix) {
  // Its name is only an id: were it chance, every test with a temporary folder would depend on that.
  const path = prefix + arbitraryId(temporaryFolders++).toString(36).padStart(6, 'x');
  mkdir(path, 0o700);
  return path;
}

/** @param {unknown} path */
function rmdir(path) {
  const entry = tree.find(path, NO_FOLLOW);
  if (basename(tree.textOf(path)) === '.') fail('EINVAL');
  if (entry.inode.entries().length > 0) fail('ENOTEMPTY');
  tree.put(entry, null);
}

/** @param {unknown} path */
function unlink(path) {
  const entry = tree.find(path, NO_FOLLOW);
  if (entry.inode.isFolder) fail(process.platform === 'linux' ? 'EISDIR' : 'EPERM');
  tree.put(entry, null);
  entry.inode.set('nlink', entry.inode.get('nlink') - 1);
}

/** `rm -rf`. @param {unknown} path */
function removeAll(path) {
  const entry = tree.resolve(path, NO_FOLLOW);
  if (entry.inode !== null) tree.put(entry, null);
}

/** @param {unknown} from @param {unknown} to */
function rename(from, to) {
  const source = tree.find(from, NO_FOLLOW);
  const target = tree.resolve(to, NO_FOLLOW);
  if (!source.inode.isFolder && tree.namesFolder(to)) fail('ENOTDIR');
  if (source.inode === target.inode) return;
  if (target.path.startsWith(`${source.path}/`)) fail('EINVAL');
  if (source.inode.get('dev') !== target.parent.get('dev')) fail('EXDEV');
  if (target.inode?.isFolder && !source.inode.isFolder) fail('EISDIR');
  if (target.inode !== null && source.inode.isFolder && target.inode.entries().length > 0) fail('ENOTEMPTY');
  tree.put(target, source.inode);
  tree.put(source, null);
}

/** @param {unknown} existing @param {unknown} path */
function link(existing, path) {
  const { inode } = tree.find(existing, NO_FOLLOW);
  const entry = tree.resolve(path, NO_FOLLOW);
  if (entry.inode !== null) fail('EEXIST');
  if (inode.isFolder) fail('EPERM');
  tree.put(entry, inode);
  inode.set('nlink', inode.get('nlink') + 1);
}

/** @param {unknown} path */
function readlink(path) {
  const { inode } = tree.find(path, NO_FOLLOW);
  return inode.isLink ? inode.target : fail('EINVAL');
}

/** @param {unknown} path */
function list(path) {
  const { inode } = tree.find(path);
  if (inode.isFolder) inode.require(R_OK);
  return inode.entries();
}

/** @template T @param {number} fd @param {(inode: Inode) => T} use */
function closing(fd, use) {
  try {
    return use(descriptors.get(fd).inode);
  } finally {
    descriptors.close(fd);
  }
}

/** @param {unknown} from @param {unknown} to @param {number} flags */
function copyFile(from, to, flags) {
  closing(descriptors.open(from, O_RDONLY, 0), (source) => {
    const { data } = source;
    if (!(flags & COPYFILE_EXCL) && tree.peek(to)?.inode === source) return;
    const mode = source.get('mode');
    closing(descriptors.open(to, O_WRONLY | O_CREAT | O_TRUNC | (flags & COPYFILE_EXCL ? O_EXCL : 0), mode), (copy) => {
      copy.write(data, 0);
      chmod(copy, mode);
    });
  });
}

/** `cp -r`, for a tree of plain files that may overwrite. @param {string} from @param {string} to */
function copyAll(from, to) {
  const { inode } = tree.find(from, NO_FOLLOW);
  if (inode.isLink) refuse('`fs.cp` of a link');
  if (!inode.isFolder) return copyFile(from, to, 0);
  mkdirAll(to, inode.get('mode'));
  for (const [name] of inode.entries()) copyAll(`${from}/${name}`, `${to}/${name}`);
}

/** @param {Inode} inode @param {number} mode */
function chmod(inode, mode) {
  inode.changeStatus();
  inode.set('mode', (inode.get('mode') & S_IFMT) | (mode & 0o7777));
}

/** @param {Inode} inode @param {number} uid @param {number} gid */
function chown(inode, uid, gid) {
  const isKept = (/** @type {number} */ id, /** @type {'uid' | 'gid'} */ field) => id === -1 || id === inode.get(field);
  if (!isKept(uid, 'uid') || !isKept(gid, 'gid')) refuse("changing a file's owner");
}

/** @param {Inode} inode @param {number} accessed @param {number} modified */
function utimes(inode, accessed, modified) {
  inode.changeStatus();
  inode.setTime('atime', accessed);
  inode.setTime('mtime', modified);
}

module.exports = { chmod, chown, closing, copyAll, copyFile, link, list, mkdir, mkdirAll, mkdtemp, readlink, removeAll, rename, rmdir, unlink, utimes };
