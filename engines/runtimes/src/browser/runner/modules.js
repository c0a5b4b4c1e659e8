// Waits for `import()`, which no wrapper can see.

/** @import { Job } from './types.js' */

const MISSING_EXPORT = 'import { missing } from "data:text/javascript,";';

/**
 * A wait for the modules that the program may be loading, or undefined if it can load none.
 *
 * A module of ours imports each candidate, which joins any load of it that is under way. It also
 * imports a name that does not exist, so it fails once all is loaded, and evaluates nothing.
 * @param {Job} job
 * @param {(address: string) => Promise<unknown>} importInFrame
 */
export function moduleWait(job, importInFrame) {
  if (!/\bimport\b|\bmodule\b/.test(job.text) && !(job.stored && job.otherScripts)) return undefined;
  const named = [...job.text.matchAll(/\bimport\s*\(\s*(['"`])((?:\.|\/|data:).*?)\1/g)].map((match) => match[2]);
  const known = [...named, ...job.files.filter((name) => /\.m?js$/.test(name))];

  const page = new URL(job.address, location.href);

  /** @param {string} address */
  const load = async (address) => {
    const text = `${MISSING_EXPORT} import ${JSON.stringify(new URL(address, page))};`;
    const blob = URL.createObjectURL(new Blob([text], { type: 'text/javascript' }));
    await Promise.allSettled([importInFrame(blob)]);
    URL.revokeObjectURL(blob);
  };
  /** @returns {Promise<string[]>} */
  const requested = async () => (await fetch('.loopcheck/scripts')).json();

  return async () => {
    let before;
    let after = await requested();
    do {
      before = after;
      await Promise.all([...new Set(['data:text/javascript,', ...known, ...before])].map(load));
      after = await requested();
    } while (after.length > before.length);
  };
}
