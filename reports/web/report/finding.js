// What went wrong on one engine, or on several in the same way, and how to see it again.

import { h } from '../shared/dom.js';
import { counted, linkedProse, prose, ruleNote } from '../shared/text.js';
import { causeNotes } from './causes.js';
import { WORST_FIRST, causeId, report } from './data.js';
import { filterLink } from './links.js';
import { groupBy, unfolding } from './lists.js';
import { badge, tag } from './marks.js';
import { quoting } from './quoting.js';
import { walkthrough } from './walkthrough.js';

/** @typedef {import('./types').Result & { finding: import('./types').Finding }} WithFinding */
/** @typedef {(term: 'model' | 'host' | 'stall' | 'baseline') => Node | null} Explain */

const DIFF_LINES_AT_FIRST = 60;

/**
 * A card for each finding. Those that the filters ask for come first, and then the worst.
 * @param {import('./types').Row} row
 * @param {import('./types').Result[]} kept
 * @param {Explain} explain
 */
export function findingCards(row, kept, explain) {
  /** @param {WithFinding} result */
  const rank = (result) => WORST_FIRST.indexOf(result.verdict) + (kept.includes(result) ? 0 : WORST_FIRST.length);
  const withFindings = /** @type {WithFinding[]} */ (row.results.filter(({ finding }) => finding)).sort((a, b) => rank(a) - rank(b));
  const groups = groupBy(withFindings, ({ verdict, basis, finding }) => JSON.stringify([verdict, basis, { ...finding, command: null }]));
  return groups.map((alike, index) => findingCard(row, alike, index === 0, explain));
}

/**
 * @param {import('./types').Row} row
 * @param {WithFinding[]} alike
 * @param {boolean} isFirst
 * @param {Explain} explain
 */
function findingCard(row, alike, isFirst, explain) {
  const { verdict, basis, finding: { summary, rule, baseline, diff, stderr, parting } } = alike[0];
  const byEngine = groupBy(alike, ({ engine }) => engine);
  const names = byEngine.map(([{ engine }], index) => (engine.host ? engine.id : `${engine.id} as ${byEngine[index].map(({ host }) => host).join(', ')}`));
  const causes = byEngine.flatMap(([{ cause }]) => cause ?? []);
  const commands = byEngine.flatMap(([{ finding }]) => finding.command ?? []);
  const listed = verdict === 'pass' ? 'It passed, so this baseline entry is stale: ' : 'Baseline: ';
  const addsToTheCause = baseline !== null && causes.every(({ title }) => title !== baseline);
  return h('article', { class: 'card finding' },
    h('div', { class: 'stack' },
      h('p', { class: 'who' }, badge(verdict), h('strong', {}, names.join(', ')), basis && tag(basis, basis)),
      byEngine.some(([{ engine }]) => !engine.host) && [explain('model'), explain('host')],
      summary !== null && h('p', { class: 'summary' }, quoting(row, summary)),
      (summary?.includes('stall') ?? false) && explain('stall'),
      causes.map((cause) => causeLines(cause, causes.length > 1)),
      addsToTheCause && h('p', {}, h('span', { class: 'muted' }, listed), linkedProse(baseline)),
      baseline !== null && explain('baseline'),
      rule !== null && ruleNote(rule, report.rules[rule])),
    diff.length > 0 && h('div', { class: 'diff' },
      h('p', { class: 'muted' }, '− expected   + printed'),
      h('ol', {}, unfolding(diff, DIFF_LINES_AT_FIRST, diffLine))),
    stderr !== null && h('div', { class: 'diff' },
      h('p', { class: 'muted' }, 'standard error'),
      h('ol', {}, stderr.split('\n').map((line) => h('li', {}, line)))),
    commands.map(commandToCopy),
    parting && h('details', { class: 'steps', open: isFirst },
      h('summary', {}, parting.steps.length > 0 ? 'Step through the right order, as the model runs it' : 'Where the logs part'),
      walkthrough(row, names.join(', '), parting),
      explain('model')));
}

/**
 * @param {import('./types').Cause} cause
 * @param {boolean} namesEngine
 */
function causeLines(cause, namesEngine) {
  const link = filterLink('cases', { cause: causeId(cause) }, counted(cause.cases.length, 'case'));
  const label = h('span', { class: 'muted' }, namesEngine ? `Cause on ${cause.engine}: ` : 'Cause: ');
  return [h('p', { class: 'cause' }, label, prose(cause.title), ' (', link, ')'), ...causeNotes(cause)];
}

/** @param {import('./types').DiffLine} line */
function diffLine(line) {
  if ('same' in line) return h('li', {}, `  ${line.same}`);
  if ('expected' in line) return h('li', { class: 'expected' }, `− ${line.expected}`);
  if ('observed' in line) return h('li', { class: 'observed' }, `+ ${line.observed}`);
  return h('li', { class: 'muted' }, `  … ${line.skipped} equal lines`);
}

/** @param {string} command */
function commandToCopy(command) {
  const text = h('code', {}, command);
  const outcome = h('span', { class: 'muted', role: 'status' });
  const copy = async () => {
    getSelection()?.selectAllChildren(text);
    try {
      await navigator.clipboard.writeText(command);
      outcome.textContent = 'Copied.';
    } catch {
      // A page that is sandboxed, or served without HTTPS, may not write to the clipboard.
      outcome.textContent = 'Selected: copy it with your keyboard.';
    }
  };
  return h('div', { class: 'command' }, h('span', { class: 'label' }, 'Rerun'), text, h('button', { type: 'button', onclick: copy }, 'Copy'), outcome);
}
