// The data that reports/src/lab/pack.rs writes, and its unpacked form.

import type { Case, Ending, RuleText } from '../shared/types';

/** A number in `Lab.texts`. */
type Text = number;
/** A number in `Lab.lists`. */
type List = number;

export interface PackedStep {
  kind: 'loop' | 'task' | 'microtask' | 'queue' | 'log' | 'render' | 'elided' | 'end';
  say: Text;
  rule: string;
  line: number | null;
  stack: List;
  phase: Text;
  clock_ms: number;
  queues: List[];
  printed: List;
  painted: Text | null;
  others: List | null;
}

export type QueueKind = 'microtasks' | 'tasks' | 'timers' | 'rendering';

export interface Schedule {
  queues: [name: string, kind: QueueKind][];
  /** Numbers in `Lab.steps`. */
  steps: number[];
  /** For each deciding step, the logs that go another way there. */
  deciding: Record<number, number[]>;
}

export interface Log extends Ending {
  lines: List;
  stall_ms: number;
  schedule?: Schedule;
}

export interface HostLogs {
  host: string;
  status: 'complete' | 'incomplete' | 'unsupported';
  reason?: string;
  with_every_stall: boolean;
  logs: Log[];
}

export interface Lesson extends Case {
  hosts: HostLogs[];
}

export interface Lab {
  ordinary_stall_ms: number;
  lessons: Lesson[];
  texts: string[];
  lists: Text[][];
  steps: PackedStep[];
  rules: Record<string, RuleText>;
}

export interface Step {
  kind: PackedStep['kind'];
  say: string;
  rule: string;
  line: number | null;
  stack: string[];
  phase: string;
  clockMs: number;
  queues: { name: string; kind: QueueKind; items: string[] }[];
  printed: string[];
  painted: string | null;
  /** What else could have come next, where the loop had a choice. */
  others: string[] | null;
  /** The logs that part from this one here. */
  rivals: number[];
}
