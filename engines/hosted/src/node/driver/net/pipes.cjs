// Unix sockets between the program's own clients and servers. This stands in for `pipe_wrap`.
'use strict';

const accesses = require('../fs/accesses.cjs');
const { Errno, fail } = require('../fs/errors.cjs');
const tree = require('../fs/tree.cjs');
const { binding, onBinding, replace } = require('../internals.cjs');
const { refuse } = require('../report.cjs');
const { race } = require('../requests.cjs');
const Handle = require('./handle.cjs');
const { errno, streamOf } = require('./streams.cjs');

/** @typedef {ReturnType<typeof streamOf>} Stream */

const { Buffer } = globalThis;
const { S_IFSOCK } = binding('constants').fs;
/** The size of `sun_path`. What happens to a longer name depends on the version. */
const MOST_NAME_BYTES = 107;
const READABLE_BY_ALL = 0o444;
const WRITABLE_BY_ALL = 0o222;

/** @type {Map<object | string, Stream>} What the program has bound, open or not, by inode or by abstract name. */
const bound = new Map();
/** @type {WeakMap<Pipe, string>} */
const names = new WeakMap();

/** @param {string} name */
const isAbstract = (name) => name.startsWith('\0');

/** The code with which `act` fails, if it does. @param {string} name @param {() => void} act */
function attempt(name, act) {
  if (Buffer.byteLength(name) > MOST_NAME_BYTES) refuse(`a socket's path of more than ${MOST_NAME_BYTES} bytes`);
  try {
    act();
    return undefined;
  } catch (cause) {
    if (cause instanceof Errno) return cause.code;
    throw cause;
  }
}

/** @param {string} path */
function unlink(path) {
  race(accesses.writes(path));
  const entry = tree.peek(path, tree.NO_FOLLOW);
  if (entry?.inode) tree.put(entry, null);
}

/** @param {Stream} stream @param {string} name */
function bind(stream, name) {
  if (isAbstract(name)) {
    if (bound.get(name)?.isClosing === false) fail('EADDRINUSE');
    bound.set(name, stream);
    return;
  }
  race(accesses.writes(name));
  const entry = tree.resolve(name, tree.NO_FOLLOW);
  if (entry.inode !== null) fail('EADDRINUSE');
  bound.set(tree.createSocket(entry), stream);
  stream.unbind = () => unlink(name);
}

/** @param {string} name */
function findServer(name) {
  if (!isAbstract(name)) race(accesses.reads(name));
  const inode = isAbstract(name) ? undefined : tree.find(name).inode;
  const server = bound.get(inode ?? name);
  if (server === undefined && (inode === undefined || inode.type === S_IFSOCK)) {
    refuse(`connecting to ${JSON.stringify(name)}, on which the program has not listened`);
  }
  return server?.listener !== undefined && !server.isClosing ? server : fail('ECONNREFUSED');
}

class Pipe extends Handle {
  /** @param {number} type @param {number} [id] */
  constructor(type, id) {
    super('pipe', type === binding('pipe_wrap').constants.SERVER, id);
  }

  /** @param {string} name */
  bind(name) {
    const error = attempt(name, () => bind(streamOf(this), name));
    if (error === undefined) names.set(this, name);
    // libuv does so to agree with Windows.
    return errno(error === 'ENOENT' ? 'EACCES' : error);
  }

  /** @param {number} backlog */
  listen(backlog) {
    if (!names.has(this)) return errno('EINVAL');
    streamOf(this).listen(backlog);
    return 0;
  }

  /** @param {object} request @param {string} name */
  connect(request, name) {
    const stream = streamOf(this);
    const error = attempt(name, () => stream.connect(request, findServer(name), (id) => new Pipe(binding('pipe_wrap').constants.SOCKET, id)));
    if (error !== undefined) stream.startConnecting(request, { error, failedAtOnce: true });
    return 0;
  }

  /** @param {number} flags */
  fchmod(flags) {
    const { UV_READABLE, UV_WRITABLE } = binding('pipe_wrap').constants;
    const name = names.get(this) ?? '';
    return errno(attempt(name, () => {
      const { inode } = tree.find(name);
      inode.set('mode', inode.get('mode') | (flags & UV_READABLE ? READABLE_BY_ALL : 0) | (flags & UV_WRITABLE ? WRITABLE_BY_ALL : 0));
    }));
  }
}

function install() {
  onBinding('pipe_wrap', (exports) => replace(exports, 'Pipe', Pipe));
}

module.exports = { install };
