// Tells of each file that the browser starts to load for the page, and of the line that asked for it.
//
// The site has a content security policy that allows no file, and only reports. That is the one way
// in which a page learns of what a module imports.

import { intercept } from './natives.js';
import { ROOT, fileName, isDrivers } from './stack.js';

/** @import { Run } from './run.js' */
/** @import { Location } from './types.js' */

/**
 * @typedef {object} Request
 * @property {string} address
 * @property {'driver' | 'document' | 'script'} askedBy What was running. The document asks when no script is.
 * @property {Location | null} at
 */

/** The program cannot tell when these arrive, or else tells by an element that is followed. */
const UNFOLLOWED = ['img-src', 'font-src', 'manifest-src'];

/**
 * @param {Run} run
 * @param {Record<string, (request: Request) => void>} takers By the directive that covers a kind of file.
 */
export function watchRequests(run, takers) {
  intercept(run.view, 'securitypolicyviolation', (/** @type {SecurityPolicyViolationEvent} */ event) => {
    const { blockedURI: address, effectiveDirective: directive, sourceFile, lineNumber } = event;
    if (UNFOLLOWED.includes(directive)) return;
    const name = fileName(address, run.setup.entry);
    /** @type {Request['askedBy']} */
    let askedBy = 'script';
    if (isDrivers(sourceFile)) askedBy = 'driver';
    else if (lineNumber === 0 || sourceFile.split('?')[0] === run.document.URL.split(/[?#]/)[0]) askedBy = 'document';
    const at = askedBy === 'script' && sourceFile ? { file: fileName(sourceFile, run.setup.entry), line: lineNumber } : null;
    if (address === 'data' && directive === 'style-src-elem') return;
    if (!address.startsWith(ROOT)) {
      const what = address.includes(':') ? `\`${address}\`` : `a \`${address}:\` address`;
      run.refuse(`loading ${what}, which is not a file beside the page`, at);
    } else if (Object.hasOwn(takers, directive)) {
      takers[directive]({ address, askedBy, at });
    } else {
      run.refuse(`loading \`${name}\` as ${directive.replace(/-src.*/, '').replace('default', 'a hint')}`, at);
    }
  });
}
