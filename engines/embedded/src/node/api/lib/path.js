'use strict';
// POSIX paths only.
const host = require('./internals');

/** @param {unknown} value */
function text(value) {
  if (typeof value !== 'string') throw host.wrongType();
  return value;
}

/** The names in a path, without `.`, and with each `..` applied that can be. @param {string} path */
function names(path) {
  /** @type {string[]} */
  const kept = [];
  for (const name of path.split('/')) {
    if (name === '..' && kept.length > 0 && kept[kept.length - 1] !== '..') kept.pop();
    else if (name !== '' && name !== '.' && !(name === '..' && path[0] === '/')) kept.push(name);
  }
  return kept;
}

/** @param {string} path */
const withoutEndSlashes = (path) => text(path).replace(/\/+$/, '');

const path = {
  sep: '/',
  delimiter: ':',
  /** @param {string} name */
  isAbsolute: (name) => text(name)[0] === '/',
  /** @param {string} name */
  normalize(name) {
    const [root, rest] = [path.isAbsolute(name) ? '/' : '', names(name).join('/')];
    if (root && !rest) return root;
    return root + (rest || '.') + (name.endsWith('/') ? '/' : '');
  },
  /** @param {string[]} parts */
  join: (...parts) => path.normalize(parts.map(text).filter(Boolean).join('/')),
  /** @param {string[]} parts */
  resolve: (...parts) => `/${names(parts.reduce((base, part) => (path.isAbsolute(part) ? part : `${base}/${part}`), host.cwd())).join('/')}`,
  /** @param {string} from @param {string} to */
  relative(from, to) {
    const [up, down] = [names(path.resolve(from)), names(path.resolve(to))];
    while (up.length > 0 && up[0] === down[0]) [up, down].forEach((list) => list.shift());
    return [...up.map(() => '..'), ...down].join('/');
  },
  /** @param {string} name */
  dirname(name) {
    const last = withoutEndSlashes(name).lastIndexOf('/');
    if (last < 1) return name[0] === '/' ? '/' : '.';
    return name.slice(0, last === 1 && name[0] === '/' ? 2 : last);
  },
  /** @param {string} name */
  basename(name, suffix = '') {
    const base = withoutEndSlashes(name).replace(/^[^]*\//, '');
    return suffix && base.endsWith(suffix) && (base !== suffix || name === suffix) ? base.slice(0, -suffix.length) : base;
  },
  /** @param {string} name */
  extname(name) {
    const base = path.basename(name);
    return base.lastIndexOf('.') < 1 || base === '..' ? '' : base.slice(base.lastIndexOf('.'));
  },
};

exports.default = Object.assign(path, { posix: path });
