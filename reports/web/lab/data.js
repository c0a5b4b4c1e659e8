// The model's traces, unpacked. The page replays them and works nothing out about the loop.

import { pageData } from '../shared/dom.js';

/** @type {import('./types').Lab} */
export const lab = pageData();

/** @type {Record<string, string | undefined>} */
const HOST_NAMES = { browser: 'Browser', ecmascript: 'ECMAScript', wintertc: 'WinterTC' };

/**
 * @param {import('./types').Pack} pack
 * @returns {import('./types').Lesson[]}
 */
export function unpackLessons(pack) {
  /** @param {number | null} number */
  const text = (number) => (number === null ? null : pack.texts[number]);
  /** @param {number} list */
  const texts = (list) => pack.lists[list].map((number) => pack.texts[number]);

  /** @param {import('./types').Schedule} schedule */
  const unpackSteps = (schedule) => schedule.steps.map((number, index) => {
    const step = pack.steps[number];
    return {
      kind: step.kind,
      say: pack.texts[step.say],
      rule: step.rule,
      line: step.line,
      stack: texts(step.stack),
      phase: pack.texts[step.phase],
      clockMs: step.clock_ms,
      queues: schedule.queues.map(([name, kind], queue) => ({ name, kind, items: texts(step.queues[queue]) })),
      printed: texts(step.printed),
      painted: text(step.painted),
      error: text(step.error),
      others: step.others === null ? null : texts(step.others),
      alternatives: schedule.deciding[index] ?? [],
    };
  });

  /** @param {import('./types').PackedLog} log */
  const unpackLog = ({ lines, end, code, stall_ms, error, schedule }) =>
    ({ lines: texts(lines), end, code, stallMs: stall_ms, error: text(error), steps: schedule ? () => unpackSteps(schedule) : null });

  return pack.lessons.map((lesson) => ({ ...lesson, hosts: lesson.hosts.map((host) => ({ ...host, logs: host.logs.map(unpackLog) })) }));
}

/** @param {import('./types').Log} log */
export function needsStall(log) {
  return log.stallMs > lab.ordinary_stall_ms;
}

/** @param {string} host */
export function hostName(host) {
  return HOST_NAMES[host] ?? host.replace('node@', 'Node ');
}

/** @param {string} host */
export function isNode(host) {
  return host.startsWith('node');
}
