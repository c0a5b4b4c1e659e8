// When the order of two uses of the file system matters.
'use strict';

/**
 * Something that a request touches.
 * @typedef {object} Access
 * @property {boolean} writes
 * @property {boolean} [keepsName] Whether the file's name and mode stay, so that it can be opened as before.
 * @property {string} [path] An absolute path, with its links followed.
 * @property {boolean} [lists] Whether it looks at what is below `path`.
 * @property {object} [object] A file or a descriptor.
 */

/** Whether `above` is a folder, and depends on or changes what `below` names. @param {Access} above @param {Access} below */
function covers(above, below) {
  return (above.writes || above.lists) && below.path?.startsWith(`${above.path}/`);
}

/** @param {Access} first @param {Access} second */
function overlap(first, second) {
  const isSamePath = first.path !== undefined && first.path === second.path;
  const isSameObject = first.object !== undefined && first.object === second.object;
  return isSamePath || isSameObject || covers(first, second) || covers(second, first);
}

/** @param {Access[]} some @param {Access[]} others */
function conflict(some, others) {
  return some.some((first) => others.some((second) => (first.writes || second.writes) && overlap(first, second)));
}

module.exports = { conflict };
