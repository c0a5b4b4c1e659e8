// The data that reports/src/render/html.rs writes.

import type { Case, Ending, RuleText } from '../shared/types';

export type Verdict = 'pass' | 'fail' | 'known' | 'unsupported' | 'inconclusive' | 'error';

/** A count for each verdict, in the order above. */
export type Tally = number[];

export type DiffLine = { same: string } | { expected: string } | { observed: string } | { skipped: number };

/** Logs are numbers in `Report.logs`. */
export interface Detail {
  verdict: Verdict;
  expected: number[];
  before: [string, string][];
  observed: [log: number, count: number, unexpected: boolean, stallMs: number | null, ending: string | null][];
  summary: string | null;
  rule: string | null;
  baseline: string | null;
  diff: DiffLine[];
  stderr: string | null;
}

export interface Row extends Case {
  topic: string;
  results: [engine: number, host: string, detail: number][];
}

export interface Change {
  kind: 'regressed' | 'fixed' | 'new' | 'changed' | 'gone';
  case: string;
  engine: string;
  host: string;
  before: Verdict | null;
  after: Verdict | null;
}

export interface Report {
  loopcheck: string;
  os: string;
  started_ms: number;
  gaps: string[];
  changes: Change[] | null;
  engines: { id: string; version: string; host?: string }[];
  scores: Tally[];
  headlines: Tally[];
  topics: [string, Tally[]][];
  cases: Row[];
  details: Detail[];
  logs: (Ending & { log: string[] })[];
  rules: Record<string, RuleText>;
}
