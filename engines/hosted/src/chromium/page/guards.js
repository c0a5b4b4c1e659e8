// Refuses what would call the program at a time of the browser's own choosing.
//
// Libraries test for much that they never use, so only a use is refused.

import { aroundConstructor, aroundGetter, aroundMethod, listen } from './natives.js';

/** @import { Page } from './types.js' */

const CLASSES = [
  'Audio', 'AudioContext', 'AudioDecoder', 'AudioEncoder', 'BarcodeDetector', 'CloseWatcher', 'CompressionStream',
  'DecompressionStream', 'EventSource', 'EyeDropper', 'FontFace', 'IdleDetector', 'ImageDecoder', 'MediaRecorder', 'MediaSource',
  'Notification', 'OfflineAudioContext', 'OffscreenCanvas', 'PaymentRequest', 'PerformanceObserver', 'PressureObserver',
  'RTCPeerConnection', 'ReportingObserver', 'SharedWorker', 'SpeechRecognition', 'SpeechSynthesisUtterance', 'VideoDecoder',
  'VideoEncoder', 'WebSocket', 'WebSocketStream', 'WebTransport', 'Worker', 'webkitRTCPeerConnection', 'webkitSpeechRecognition',
];
const FUNCTIONS = [
  'createImageBitmap', 'fetchLater', 'getScreenDetails', 'open', 'print', 'queryLocalFonts', 'showDirectoryPicker',
  'showOpenFilePicker', 'showSaveFilePicker', 'stop', 'webkitRequestFileSystem',
];
const OBJECTS = ['caches', 'cookieStore', 'documentPictureInPicture', 'indexedDB', 'launchQueue', 'navigation', 'speechSynthesis'];

/** By class, or by namespace. */
const METHODS = {
  Atomics: ['waitAsync'],
  CSSStyleSheet: ['replace'],
  Document: ['exitFullscreen', 'hasStorageAccess', 'requestStorageAccess', 'startViewTransition'],
  Element: ['requestFullscreen', 'requestPointerLock', 'startViewTransition'],
  FileReader: ['readAsArrayBuffer', 'readAsBinaryString', 'readAsDataURL', 'readAsText'],
  History: ['back', 'forward', 'go'],
  HTMLCanvasElement: ['captureStream', 'toBlob'],
  HTMLImageElement: ['decode'],
  HTMLMediaElement: ['load', 'play'],
  SubtleCrypto: [
    'decrypt', 'deriveBits', 'deriveKey', 'encrypt', 'exportKey', 'generateKey', 'importKey', 'sign', 'unwrapKey', 'verify', 'wrapKey',
  ],
  WebAssembly: ['compile', 'compileStreaming', 'instantiate', 'instantiateStreaming'],
};

/** The members of `navigator` that are objects or functions, and that answer at once. */
const PLAIN_IN_NAVIGATOR = ['connection', 'javaEnabled', 'languages', 'mimeTypes', 'plugins', 'scheduling', 'userActivation', 'userAgentData'];

/** Besides nodes and the window, the targets whose events are held, or come only from the program. */
const HELD_TARGETS = [
  'AbortSignal', 'Animation', 'BroadcastChannel', 'EventTarget', 'FileReader', 'MediaQueryList', 'MessagePort', 'NetworkInformation',
  'ScreenOrientation', 'TaskSignal', 'VisualViewport', 'XMLHttpRequest', 'XMLHttpRequestUpload',
];

export const NAVIGATION = 'navigation, such as following a link or sending a form';

/** @param {Page} page */
export function guard(page) {
  const { run, listeners } = page;
  const { view } = run;
  /** @param {string} name */
  const refusing = (name) => () => run.refuseCall(`\`${name}\``);
  /** @param {string} name */
  const refusingObject = (name) => new Proxy({}, { get: (_, key) => (typeof key === 'string' ? refusing(`${name}.${key}`) : undefined) });
  /** @type {(name: string, value: unknown) => void} */
  const define = (name, value) => {
    // Otherwise the browser would first build the real one.
    delete view[name];
    Object.defineProperty(view, name, { value, writable: true, configurable: true });
  };

  for (const name of [...CLASSES, ...FUNCTIONS].filter((name) => name in window)) {
    const refuse = refusing(name);
    define(name, function () {
      refuse();
    });
  }
  for (const name of OBJECTS.filter((name) => name in window)) define(name, refusingObject(name));
  for (const [owner, names] of Object.entries(METHODS)) {
    for (const name of names) aroundMethod(view[owner].prototype ?? view[owner], name, refusing(`${owner}.${name}`));
  }
  aroundGetter(view.Document.prototype, 'fonts', refusing('document.fonts'));
  // No collection of garbage ever comes.
  aroundConstructor(view, 'FinalizationRegistry', (make, args) => make(args.map((arg) => (typeof arg === 'function' ? () => {} : arg))));

  /** @type {Navigator | undefined} */
  let navigator;
  aroundGetter(view, 'navigator', (read) => {
    navigator ??= new Proxy(read(), {
      get(real, key) {
        const value = Reflect.get(real, key);
        if (Object(value) !== value || key in Object.prototype || !(key in Navigator.prototype)) return value;
        const name = String(key);
        if (PLAIN_IN_NAVIGATOR.includes(name)) return typeof value === 'function' ? value.bind(real) : value;
        return typeof value === 'function' ? refusing(`navigator.${name}`) : refusingObject(`navigator.${name}`);
      },
    });
    return navigator;
  });

  listeners.watchers.push((target, type) => {
    if (target === view || target instanceof view.Node) return;
    const isHeld = HELD_TARGETS.some((name) => name !== 'EventTarget' && target instanceof view[name]);
    const tag = Object.prototype.toString.call(target).slice('[object '.length, -1);
    if (!isHeld && tag !== 'EventTarget' && tag in window) run.refuseCall(`listening to \`${type}\` on a \`${tag}\``);
  });

  listen(view, 'beforeunload', (event) => event.isTrusted && run.refuse(NAVIGATION));
  run.reviews.push(() => guardDocument(page));
}

/** @param {Page} page */
function guardDocument({ run, elements }) {
  const [element] = elements.select('iframe, frame, object, embed, audio, video, meta[http-equiv=refresh i]');
  if (!element) return;
  const what = `the element \`<${element.localName}>\``;
  const at = elements.originOf(element);
  // The browser keeps no line for an element of the markup.
  run.refuse(at ? what : `${what} (${run.setup.entry})`, at);
}
