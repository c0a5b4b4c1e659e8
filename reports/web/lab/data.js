// The model's traces, unpacked. The page replays them and works nothing out about the loop.

import { pageData } from '../shared/dom.js';

/** @type {import('./types').Lab} */
export const lab = pageData();

/** @param {number} list */
export function texts(list) {
  return lab.lists[list].map((text) => lab.texts[text]);
}

/**
 * @param {import('./types').Schedule} schedule
 * @returns {import('./types').Step[]}
 */
export function stepsOf(schedule) {
  return schedule.steps.map((number, index) => {
    const step = lab.steps[number];
    return {
      kind: step.kind,
      say: lab.texts[step.say],
      rule: step.rule,
      line: step.line,
      stack: texts(step.stack),
      phase: lab.texts[step.phase],
      clockMs: step.clock_ms,
      queues: schedule.queues.map(([name, kind], queue) => ({ name, kind, items: texts(step.queues[queue]) })),
      printed: texts(step.printed),
      painted: step.painted === null ? null : lab.texts[step.painted],
      others: step.others === null ? null : texts(step.others),
      rivals: schedule.deciding[index] ?? [],
    };
  });
}

/** @param {import('./types').Log} log */
export function needsStall(log) {
  return log.stall_ms > lab.ordinary_stall_ms;
}

/** @param {string} host */
export function hostName(host) {
  return host === 'browser' ? 'Browser' : host.replace('node@', 'Node ');
}
