// The data that reports/src/render/html.rs writes, and what data.js makes of it.

import type { Case, Ending, RuleText } from '../shared/types';

export type Verdict = 'pass' | 'fail' | 'known' | 'unsupported' | 'inconclusive' | 'error';

export type Basis = 'standard' | 'documented' | 'internal';

/** A count for each verdict, in the order above. */
export type Tally = number[];

export type DiffLine = { same: string } | { expected: string } | { observed: string } | { skipped: number };

/** Logs are numbers in `Report.logs`. */
export interface Detail {
  verdict: Verdict;
  basis: Basis | null;
  expected: number[];
  observed: [log: number, count: number, unexpected: boolean, stallMs: number | null, ending: string | null][];
  before?: [string, string][];
  unmodelled?: boolean;
  finding?: Finding;
}

export interface Finding {
  summary: string | null;
  rule: string | null;
  baseline: string | null;
  diff: DiffLine[];
  stderr: string | null;
  command: string | null;
  parting: Parting | null;
}

export interface Parting {
  right: number;
  wrong: number;
  shared_lines: number;
  printed_by: string | null;
  skipped: number;
  steps: number[];
}

export interface Cause {
  engine: string;
  name?: string;
  title: string;
  notes?: string;
  url?: string;
  basis?: Basis;
  rules?: string[];
  cases: string[];
}

export interface Change {
  kind: 'regressed' | 'fixed' | 'new' | 'changed' | 'gone';
  case: string;
  engine: string;
  host: string;
  before: Verdict | null;
  after: Verdict | null;
}

export interface Engine {
  id: string;
  version: string;
  /** The model has none. */
  host?: string;
  tally: Tally;
  score: number | null;
  scores_by_basis: (number | null)[];
}

export interface ReportedCase extends Case {
  topic: string;
  recorded?: { engine: string; version: string; runs: number };
}

export interface Run {
  loopcheck: string;
  os: string;
  started_ms: number;
  engines: Engine[];
}

export interface Report extends Run {
  earlier: Run | null;
  gaps: string[];
  changes: Change[] | null;
  causes: Cause[];
  topics: [string, Tally[]][];
  cases: (ReportedCase & { results: [engine: number, host: string, detail: number][] })[];
  details: Detail[];
  logs: (Ending & { log: string[] })[];
  steps: [sentence: number, rule: string, line: number | null, linesPrinted: number, queues: number[]][];
  sentences: string[];
  queues: [name: string, items: string[]][];
  rules: Record<string, RuleText>;
}

export interface Result extends Detail {
  engine: Engine;
  host: string;
  cause?: Cause;
  change?: Change;
}

export interface Row extends ReportedCase {
  results: Result[];
}

/** A case, and those of its results that the filters keep. */
export interface Match { row: Row; kept: Result[] }

/** The parts of an address, by name. */
export type Parts = Record<string, string>;
