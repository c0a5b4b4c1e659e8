// TCP between the program's own clients and servers. This stands in for `tcp_wrap`, and has the table of ports.
'use strict';

const { arbitraryId } = require('../chance.cjs');
const { binding, internal, onBinding, replace } = require('../internals.cjs');
const { refuse } = require('../report.cjs');
const Handle = require('./handle.cjs');
const { errno, streamOf } = require('./streams.cjs');

/** @typedef {{ address: string, family: 'IPv4' | 'IPv6', port: number }} Address */
/**
 * @typedef {object} Socket
 * @property {Address} [local]
 * @property {Address} [remote]
 * @property {boolean} [isIpv6Only]
 * @property {boolean} [sharesPort]
 * @property {string} [bindError] libuv reports it at the next `listen` or `connect`.
 * @property {boolean} [noDelay]
 * @property {number} [typeOfService]
 */

const FIRST_EPHEMERAL_PORT = 40_000;
const MAPPED_PREFIX = '::ffff:';
const ANY = { IPv4: '0.0.0.0', IPv6: '::' };
const LOOPBACK = { IPv4: '127.0.0.1', IPv6: '::1' };

/** @type {Map<TCP, Socket>} Those that are not closed. */
const sockets = new Map();
/** Where a connection is refused, unless the program listens. Programs use 0 and 1 for just that. */
const knownPorts = new Set([0, 1]);
let ephemeralPorts = 0;

/** @param {TCP} handle */
const socketOf = (handle) => sockets.get(handle) ?? {};

/** An IPv4 address as itself, even if it is written as one of IPv6. @param {string} address */
const unmapped = (address) => (address.startsWith(MAPPED_PREFIX) ? address.slice(MAPPED_PREFIX.length) : address);

/** @param {string} given @param {Address['family']} family @param {number} port @param {string} doing @returns {Address | undefined} */
function parse(given, family, port, doing) {
  if (!internal('internal/net')[`is${family}`](given)) return undefined;
  const address = binding('cares_wrap').canonicalizeIP(given) ?? given;
  const isLoopback = address === LOOPBACK.IPv6 || unmapped(address).startsWith('127.');
  if (!isLoopback && address !== ANY[family]) refuse(`${doing} ${given}, which is not a loopback address`);
  return { address, family, port: port ?? 0 };
}

/** A port that the program has not had before. */
function ephemeralPort() {
  let port;
  do port = arbitraryId(FIRST_EPHEMERAL_PORT + ephemeralPorts++);
  while (knownPorts.has(port));
  knownPorts.add(port);
  return port;
}

/** Whether a bound socket gets what is sent to `address`. @param {Socket} socket @param {string} address */
function covers({ local, isIpv6Only }, address) {
  const target = unmapped(address);
  const isIpv6 = target.includes(':');
  if (local?.address === ANY.IPv6) return isIpv6 || !isIpv6Only;
  return local?.address === ANY.IPv4 ? !isIpv6 : unmapped(local?.address ?? '') === target;
}

/** @param {number} port */
function listenersOn(port) {
  return [...sockets].filter(([handle, { local }]) => local?.port === port && streamOf(handle).listener !== undefined);
}

/** libuv sets `SO_REUSEADDR`, so only a listener is in the way. @param {Socket} socket */
function isInUse(socket) {
  const { address, port } = /** @type {Address} */ (socket.local);
  const rival = listenersOn(port).map(([, other]) => other).find((other) => {
    return other !== socket && (covers(other, address) || covers(socket, /** @type {Address} */ (other.local).address));
  });
  if (rival?.sharesPort && socket.sharesPort) refuse('two servers that share a port');
  return rival !== undefined;
}

/** @param {TCP} handle @param {Address | undefined} local @param {number} flags */
function bind(handle, local, flags) {
  const socket = socketOf(handle);
  const { UV_TCP_IPV6ONLY, UV_TCP_REUSEPORT } = binding('tcp_wrap').constants;
  if (local === undefined || socket.local !== undefined) return errno('EINVAL');
  socket.local = { ...local, port: local.port || ephemeralPort() };
  socket.isIpv6Only = Boolean(flags & UV_TCP_IPV6ONLY);
  socket.sharesPort = Boolean(flags & UV_TCP_REUSEPORT);
  knownPorts.add(socket.local.port);
  if (isInUse(socket)) socket.bindError = 'EADDRINUSE';
  return 0;
}

/** An address as a socket of that family shows it. @param {Address} address @param {Address['family']} family @returns {Address} */
function seenFrom({ address, port }, family) {
  const plain = unmapped(address);
  return { address: family === 'IPv6' && !plain.includes(':') ? MAPPED_PREFIX + plain : plain, family, port };
}

/** @param {TCP} handle @param {object} request @param {Address | undefined} target */
function connect(handle, request, target) {
  const [socket, stream] = [socketOf(handle), streamOf(handle)];
  if (target === undefined) return errno('EINVAL');
  if (stream.connecting !== undefined) return errno('EALREADY');
  if (stream.endpoint !== undefined) return errno('EISCONN');
  if (socket.bindError !== undefined) {
    stream.startConnecting(request, { error: socket.bindError, failedAtOnce: true });
    return 0;
  }
  const { family, port } = target;
  if (!knownPorts.has(port)) refuse(`connecting to port ${port}, on which the program has not listened`);
  const remote = { ...target, address: target.address === ANY[family] ? LOOPBACK[family] : target.address };
  const source = unmapped(remote.address).includes(':') ? LOOPBACK.IPv6 : LOOPBACK.IPv4;
  const isChosen = socket.local !== undefined && socket.local.address !== ANY[family];
  const address = isChosen ? /** @type {Address} */ (socket.local).address : source;
  const local = seenFrom({ address, family, port: socket.local?.port ?? ephemeralPort() }, family);
  socket.local = local;
  const found = listenersOn(port).find(([, listener]) => covers(listener, remote.address));
  if (found === undefined) {
    stream.startConnecting(request, { error: 'ECONNREFUSED' });
    return 0;
  }
  const [server, listening] = found;
  const serverFamily = /** @type {Address} */ (listening.local).family;
  socket.remote = remote;
  stream.connect(request, streamOf(server), (id) => {
    const accepted = new TCP(binding('tcp_wrap').constants.SOCKET, id);
    Object.assign(socketOf(accepted), { local: seenFrom(remote, serverFamily), remote: seenFrom(local, serverFamily) });
    return accepted;
  });
  return setNoDelay(handle, socket.noDelay ?? false);
}

/** Not a method alone, since a program may replace a handle's methods. @param {TCP} handle @param {boolean} noDelay */
function setNoDelay(handle, noDelay) {
  socketOf(handle).noDelay = noDelay;
  streamOf(handle).endpoint?.setNoDelay(noDelay);
  return 0;
}

/** @param {TCP} handle @param {Address | undefined} address @param {object} out @param {string} ifAbsent */
function describe(handle, address, out, ifAbsent) {
  const error = socketOf(handle).bindError ?? (address === undefined ? ifAbsent : undefined);
  if (error === undefined) Object.assign(out, address);
  return errno(error);
}

class TCP extends Handle {
  /** @param {number} type @param {number} [id] */
  constructor(type, id) {
    super('tcp', type === binding('tcp_wrap').constants.SERVER, id);
    sockets.set(this, {});
    streamOf(this).unbind = () => sockets.delete(this);
  }

  /** @param {string} address @param {number} port */
  bind(address, port, flags = 0) {
    // Node passes `UV_TCP_IPV6ONLY` on only for IPv6.
    return bind(this, parse(address, 'IPv4', port, 'binding to'), flags & ~binding('tcp_wrap').constants.UV_TCP_IPV6ONLY);
  }

  /** @param {string} address @param {number} port */
  bind6(address, port, flags = 0) {
    return bind(this, parse(address, 'IPv6', port, 'binding to'), flags);
  }

  /** @param {number} backlog */
  listen(backlog) {
    const socket = socketOf(this);
    if (socket.local === undefined) bind(this, { address: ANY.IPv4, family: 'IPv4', port: 0 }, 0);
    if (socket.bindError !== undefined || isInUse(socket)) return errno('EADDRINUSE');
    streamOf(this).listen(backlog);
    return 0;
  }

  /** @param {object} request @param {string} address @param {number} port */
  connect(request, address, port) {
    return connect(this, request, parse(address, 'IPv4', port, 'connecting to'));
  }

  /** @param {object} request @param {string} address @param {number} port */
  connect6(request, address, port) {
    return connect(this, request, parse(address, 'IPv6', port, 'connecting to'));
  }

  /** @param {object} out */
  getsockname(out) {
    return describe(this, socketOf(this).local, out, 'EBADF');
  }

  /** @param {object} out */
  getpeername(out) {
    return describe(this, streamOf(this).endpoint?.isHungUp ? undefined : socketOf(this).remote, out, 'ENOTCONN');
  }

  /** @param {boolean} noDelay */
  setNoDelay(noDelay) {
    return setNoDelay(this, noDelay);
  }

  /** The peer's kernel answers every probe, so none shows. */
  setKeepAlive() {
    return 0;
  }

  /** @param {number} typeOfService */
  setTypeOfService(typeOfService) {
    // TCP keeps the two lowest bits for itself.
    socketOf(this).typeOfService = typeOfService & ~3;
    return 0;
  }

  getTypeOfService() {
    return socketOf(this).typeOfService ?? 0;
  }

  /** @param {() => void} [callback] */
  reset(callback) {
    const stream = streamOf(this);
    if (stream.shuttingDown !== undefined) refuse('resetting a socket that is being shut down, which Node then never closes');
    stream.close(callback, { abort: true });
    return 0;
  }
}

function install() {
  onBinding('tcp_wrap', (exports) => replace(exports, 'TCP', TCP));
}

module.exports = { install };
