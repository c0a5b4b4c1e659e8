// What a call of the file system touches, for telling which calls race.
'use strict';

const { internal } = require('../internals.cjs');
const descriptors = require('./descriptors.cjs');
const tree = require('./tree.cjs');

/** @typedef {import('../conflicts.cjs').Access} Access */

const { basename, dirname, join, resolve } = internal('path');

/** The path with its links followed as far as it exists. @param {string} path @returns {string} */
function canonical(path) {
  return tree.peek(path)?.path ?? join(canonical(dirname(path)), basename(path));
}

/** @param {unknown} given @param {boolean} writes @param {boolean} lists @returns {Access[]} */
function ofPath(given, writes, lists) {
  const path = resolve(tree.workingFolder(), tree.textOf(given));
  const object = tree.peek(path)?.inode ?? undefined;
  // The name may be a link, which a call can change or follow.
  const name = join(canonical(dirname(path)), basename(path));
  return [...new Set([name, canonical(path)])].map((each) => ({ path: each, object, writes, lists }));
}

/** @param {number} fd @param {{ writes: boolean, changesDescriptor: boolean }} how @returns {Access[]} */
function ofDescriptor(fd, { writes, changesDescriptor }) {
  const file = descriptors.peek(fd);
  if (file === undefined) return [];
  return [{ path: file.path, object: file.inode, writes }, { object: file, writes: changesDescriptor }];
}

/** The folder that `mkdir -p` makes first, or the whole path. @param {unknown} given */
function firstMissing(given) {
  let path = resolve(tree.workingFolder(), tree.textOf(given));
  while (tree.peek(path) === null && path !== dirname(path)) path = dirname(path);
  return path;
}

module.exports = {
  firstMissing,
  lists: (/** @type {unknown} */ path) => ofPath(path, false, true),
  ofDescriptor,
  reads: (/** @type {unknown} */ path) => ofPath(path, false, false),
  writes: (/** @type {unknown} */ path) => ofPath(path, true, false),
};
