// The text that Node's `console.log` gives, for values that it prints on one line.
// The values come from the program's frame, so `instanceof` cannot be used on them.

/** A value that cannot be printed exactly as Node does. The message names it. */
export class Unprintable extends Error {}

const LINE_WIDTH = 80;
/** Node keeps this much of the width free. */
const MARGIN = 10;
/** Node arranges longer arrays in columns. */
const MOST_ARRAY_ITEMS = 6;
/** Node gives an object its own lines if this many levels lie inside it. */
const MOST_LEVELS = 3;
const MOST_STRING_LENGTH = 10_000;
const TOO_LONG = 'a value that Node breaks over several lines';

/** @type {Record<string, string>} */
const ESCAPES = { '\b': '\\b', '\t': '\\t', '\n': '\\n', '\f': '\\f', '\r': '\\r', '\\': '\\\\', "'": "\\'" };

/** @type {Record<string, (value: any) => string>} */
const DIRECTIVES = {
  s: asString,
  d: (value) => (typeof value === 'bigint' ? inspect(value) : asNumber(value, Number)),
  i: (value) => (typeof value === 'bigint' ? inspect(value) : asNumber(value, parseInt)),
  f: (value) => asNumber(value, parseFloat),
  j: asJson,
  o: (value) => inspect(value, 4, true),
  O: (value) => inspect(value),
  c: () => '',
};

/** @param {unknown[]} values */
export function format(values) {
  const [first, ...rest] = values;
  const plain = (/** @type {unknown} */ value) => (typeof value === 'string' ? value : inspect(value));
  if (typeof first !== 'string' || rest.length === 0) return values.map(plain).join(' ');
  const filled = first.replace(/%([sdifjoOc%])/g, (directive, letter) => {
    if (letter === '%') return '%';
    return rest.length > 0 ? DIRECTIVES[letter](rest.shift()) : directive;
  });
  return [filled, ...rest.map(plain)].join(' ');
}

/** @param {any} value */
function asString(value) {
  if (typeof value === 'number' || typeof value === 'bigint') return inspect(value);
  if (typeof value !== 'object' || value === null) return String(value);
  if (isScripted(value[Symbol.toPrimitive]) || tagOf(value) === 'Date') {
    throw new Unprintable('an object with Symbol.toPrimitive by %s, on which versions of Node differ,');
  }
  return isScripted(value.toString) ? String(value) : inspect(value, 0);
}

/**
 * @param {any} value
 * @param {(value: any) => number} convert
 */
function asNumber(value, convert) {
  return typeof value === 'symbol' ? 'NaN' : inspect(convert(value));
}

/** @param {unknown} value */
function asJson(value) {
  try {
    return String(JSON.stringify(value));
  } catch (error) {
    if (/circular|cyclic/i.test(String(error))) return '[Circular]';
    throw new Unprintable('a value that is not JSON by %j');
  }
}

/** @param {unknown} value */
function isScripted(value) {
  return typeof value === 'function' && !/\[native code\]\s*\}$/.test(Function.prototype.toString.call(value));
}

/** @param {unknown} value */
function tagOf(value) {
  return Object.prototype.toString.call(value).slice('[object '.length, -1);
}

/**
 * @param {unknown} root
 * @param {number} depth How many levels below `root` are opened.
 * @param {boolean} showHidden
 */
function inspect(root, depth = 2, showHidden = false) {
  /** @type {object[]} */
  const path = [];
  let lastOpenedLevel = 0;

  /**
   * @param {any} value
   * @returns {string}
   */
  function show(value) {
    if (Object(value) !== value) return showPrimitive(value, path.length);
    if (path.includes(value)) throw new Unprintable('a circular object');
    const shape = shapeOf(value);
    if (showHidden && !['Object', 'Array'].includes(shape.name)) throw new Unprintable(`${shape.name} by %o`);
    const keys = Reflect.ownKeys(value).filter(
      (key) => !shape.isItem?.(key) && (showHidden || Object.prototype.propertyIsEnumerable.call(value, key)),
    );
    if (keys.length === 0 && !shape.size) return shape.base ?? shape.open + shape.close;
    if (path.length > depth) return `[${shape.name}]`;

    const level = path.length;
    lastOpenedLevel = level;
    path.push(value);
    const entries = [...(shape.items?.(show) ?? []), ...keys.map((key) => showProperty(value, key))];
    path.pop();

    const base = shape.base ?? '';
    const width = MARGIN + 2 * level + base.length + shape.open.length + 2 * entries.length + entries.join('').length;
    const hasColumns = shape.close === ']' && entries.length > MOST_ARRAY_ITEMS;
    const isTall = lastOpenedLevel - level >= MOST_LEVELS || entries.some((entry) => entry.includes('\n'));
    if (width > LINE_WIDTH || hasColumns || isTall) throw new Unprintable(TOO_LONG);
    return `${base && `${base} `}${shape.open} ${entries.join(', ')} ${shape.close}`;
  }

  /**
   * @param {object} owner
   * @param {string | symbol} key
   */
  function showProperty(owner, key) {
    if (typeof key === 'symbol') throw new Unprintable('a symbol as a key, on which versions of Node differ,');
    const { value, get, set, enumerable } = Object.getOwnPropertyDescriptor(owner, key) ?? {};
    const accessors = [get && 'Getter', set && 'Setter'].filter(Boolean).join('/');
    return `${showKey(key, enumerable)}: ${accessors ? `[${accessors}]` : show(value)}`;
  }

  return show(root);
}

/**
 * @param {string} key
 * @param {boolean | undefined} enumerable
 */
function showKey(key, enumerable) {
  if (key === '__proto__') return "['__proto__']";
  if (!enumerable) return `[${key}]`;
  return /^[a-zA-Z_]\w*$/.test(key) ? key : quote(key);
}

/**
 * @param {unknown} value
 * @param {number} level
 */
function showPrimitive(value, level) {
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value !== 'string') return Object.is(value, -0) ? '-0' : String(value);
  const isSplit = value.length > LINE_WIDTH - 2 * level - 4 && value.slice(0, -1).includes('\n');
  if (isSplit || value.length > MOST_STRING_LENGTH) throw new Unprintable(TOO_LONG);
  return quote(value);
}

/** @param {string} text */
function quote(text) {
  const isFree = (/** @type {string} */ mark) => !text.includes(mark) && !(mark === '`' && text.includes('${'));
  const mark = ["'", '"', '`'].find(isFree) ?? "'";
  const escaped = text.replace(/[\p{Cc}\p{Cs}\\']/gu, (character) => {
    if (character === "'" && mark !== "'") return character;
    const code = character.charCodeAt(0).toString(16);
    return ESCAPES[character] ?? (code.length > 2 ? `\\u${code}` : `\\x${code.toUpperCase().padStart(2, '0')}`);
  });
  return mark + escaped + mark;
}

/**
 * @typedef {object} Shape
 * @property {string} name What stands for the object below the deepest level.
 * @property {string} open
 * @property {string} close
 * @property {string} [base] What stands before the braces, or alone if there are no entries.
 * @property {number} [size]
 * @property {(key: string | symbol) => boolean} [isItem]
 * @property {(show: (value: unknown) => string) => string[]} [items]
 */

/**
 * @param {any} value
 * @returns {Shape}
 */
function shapeOf(value) {
  const tag = tagOf(value);
  const prototype = Object.getPrototypeOf(value);
  const braces = { open: '{', close: '}' };
  if (typeof value === 'function' && prototype) return { ...braces, name: tag, base: functionLabel(value, tag) };
  if (prototype === null && tag === 'Object') {
    return { ...braces, name: 'Object: null prototype', open: '[Object: null prototype] {' };
  }
  if (tag === 'Error' || tag === 'DOMException') throw new Unprintable('an error, with its stack,');
  const maker = prototype && Object.getOwnPropertyDescriptor(prototype, 'constructor')?.value;
  const name = maker?.name;
  const isCustom = Symbol.for('nodejs.util.inspect.custom') in value;
  if (!name || maker.prototype !== prototype || isCustom) throw new Unprintable('an object of an unusual class');

  if (tag === 'Object') return { ...braces, name, open: name === 'Object' ? '{' : `${name} {` };
  if (name !== tag) throw new Unprintable(`an object of class ${name}`);
  if (tag === 'Array') return arrayShape(value);
  if (tag === 'RegExp' && Object.keys(value).length === 0) return { ...braces, name, base: String(value) };
  if (tag === 'Date') return { ...braces, name, base: isNaN(value) ? 'Invalid Date' : value.toISOString() };
  if (tag !== 'Map' && tag !== 'Set') throw new Unprintable(`an object of class ${name}`);
  /** @type {Shape['items']} */
  const items = (show) => [...value].map((item) => (tag === 'Map' ? `${show(item[0])} => ${show(item[1])}` : show(item)));
  return { ...braces, name, open: `${name}(${value.size}) {`, size: value.size, items };
}

/**
 * @param {unknown[]} array
 * @returns {Shape}
 */
function arrayShape(array) {
  const isItem = (/** @type {string | symbol} */ key) => /^(0|[1-9]\d*)$/.test(String(key));
  /** @type {Shape['items']} */
  const items = (show) => {
    const shown = [];
    const holes = (/** @type {number} */ count) => (count > 0 ? [`<${count} empty item${count > 1 ? 's' : ''}>`] : []);
    let next = 0;
    for (const index of Object.keys(array).filter(isItem).map(Number)) {
      shown.push(...holes(index - next), show(array[index]));
      next = index + 1;
    }
    return [...shown, ...holes(array.length - next)];
  };
  return { name: 'Array', open: '[', close: ']', size: array.length, isItem, items };
}

/**
 * @param {Function} value
 * @param {string} tag
 */
function functionLabel(value, tag) {
  if (!/^class[\s{]/.test(Function.prototype.toString.call(value))) {
    return value.name ? `[${tag}: ${value.name}]` : `[${tag} (anonymous)]`;
  }
  const parent = Object.getPrototypeOf(value).name;
  return `[class ${value.name || '(anonymous)'}${parent ? ` extends ${parent}` : ''}]`;
}
