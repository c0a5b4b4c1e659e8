// `dns.lookup`, which is a request on the thread pool. Only `localhost` resolves, and no one is asked.
'use strict';

const { Errno } = require('../fs/errors.cjs');
const tree = require('../fs/tree.cjs');
const { binding, internal, onBinding, replace } = require('../internals.cjs');
const { refuse } = require('../report.cjs');
const { atOnce, submit } = require('../requests.cjs');

const NAME = 'localhost';
const [IPV4, IPV6] = ['127.0.0.1', '::1'];

/** Whether this machine's hosts file gives the name an IPv6 address too. */
function hasIpv6Entry() {
  try {
    const lines = tree.find('/etc/hosts').inode.data.toString().split('\n');
    const entries = lines.map((line) => line.split('#')[0].trim().split(/\s+/));
    return entries.some(([address, ...names]) => address === IPV6 && names.includes(NAME));
  } catch (cause) {
    if (cause instanceof Errno) return false;
    throw cause;
  }
}

/** `AI_ADDRCONFIG` leaves IPv6 out on a machine whose only outside addresses are of IPv4. */
function hasOnlyIpv4() {
  const addresses = Object.values(internal('os').networkInterfaces()).flat();
  const outside = addresses.filter((/** @type {any} */ each) => !each.internal);
  return outside.length > 0 && outside.every((/** @type {any} */ each) => each.family === 'IPv4');
}

/** @param {number} family @param {number} hints @param {number | boolean} order Before Node 20.13, whether to keep the order. */
function addressesOf(family, hints, order) {
  const cares = binding('cares_wrap');
  if (family === 4) return [IPV4];
  if (family === 6) return hasIpv6Entry() ? [IPV6] : refuse('looking up an IPv6 address that the hosts file lacks');
  if (!hasIpv6Entry() || (hints & cares.AI_ADDRCONFIG && hasOnlyIpv4())) return [IPV4];
  return order === (cares.DNS_ORDER_IPV4_FIRST ?? false) ? [IPV4, IPV6] : [IPV6, IPV4];
}

/** @param {any} request @param {string} name @param {number} family @param {number} hints @param {number | boolean} order */
function getaddrinfo(request, name, family, hints, order) {
  if (name.toLowerCase() !== NAME) refuse(`looking up \`${name}\`, which is not \`${NAME}\``);
  const addresses = addressesOf(family, hints, order);
  submit({ noun: () => `the look-up of \`${NAME}\``, steps: atOnce(() => {}), finish: () => request.oncomplete(0, addresses) });
  return 0;
}

/** `dns` makes a resolver as it loads, so that is refused only when used. @param {any} Native */
function unusable(Native) {
  class ChannelWrap {}
  for (const name of Object.getOwnPropertyNames(Native.prototype)) replace(ChannelWrap.prototype, name, () => refuse('a DNS query'));
  return ChannelWrap;
}

function install() {
  onBinding('cares_wrap', (exports) => {
    replace(exports, 'getaddrinfo', getaddrinfo);
    replace(exports, 'ChannelWrap', unusable(exports.ChannelWrap));
  });
}

module.exports = { install };
