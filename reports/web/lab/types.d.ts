// The data that reports/src/lab/pack.rs writes, and its unpacked form.

import type { Case, Ending, RuleText } from '../shared/types';

/** A number in `Pack.texts`. */
type Text = number;
/** A number in `Pack.lists`. */
type List = number;

export type StepKind = 'loop' | 'task' | 'microtask' | 'queue' | 'log' | 'render' | 'error' | 'elided' | 'end';
export type QueueKind = 'microtasks' | 'tasks' | 'timers' | 'rendering';

export interface PackedStep {
  kind: StepKind;
  say: Text;
  rule: string;
  line: number | null;
  stack: List;
  phase: Text;
  clock_ms: number;
  queues: List[];
  printed: List;
  painted: Text | null;
  error: Text | null;
  others: List | null;
}

/** Another way to go at a step, which changes the log. */
export interface Alternative {
  /** What runs instead. */
  other: string;
  needs_stall: boolean;
  /** The number of the log that this gives, if the page lists it. */
  log: number | null;
  /** How many lines that log shares with the schedule's own. */
  shared_lines: number;
  /** The line that follows those in it, unless it ends there. */
  next_line: string | null;
}

export interface Schedule {
  queues: [name: string, kind: QueueKind][];
  /** Numbers in `Pack.steps`. */
  steps: number[];
  /** By the place of each deciding step. */
  deciding: Record<number, Alternative[]>;
}

export interface PackedLog extends Ending {
  lines: List;
  stall_ms: number;
  error: Text | null;
  schedule?: Schedule;
}

export interface HostLogs<AnyLog = Log> {
  host: string;
  status: 'complete' | 'incomplete' | 'unsupported';
  reason?: string;
  /** Whether every schedule was followed to its end or to a limit. */
  search_finished: boolean;
  with_every_stall: boolean;
  /** Whether the steps show the code after an `await` even if it prints and schedules nothing. */
  shows_every_await: boolean;
  logs: AnyLog[];
}

export interface Lesson<AnyLog = Log> extends Case {
  /** Lines that are in no log, and that a reader may put in a guess all the same. */
  never_printed: string[];
  hosts: HostLogs<AnyLog>[];
}

/** Lessons, with what they repeat written once. */
export interface Pack {
  lessons: Lesson<PackedLog>[];
  texts: string[];
  lists: Text[][];
  steps: PackedStep[];
}

export interface Lab extends Pack {
  /** If so, the lessons have no hosts yet, and the server explores each. */
  has_editor: boolean;
  ordinary_stall_ms: number;
  rules: Record<string, RuleText>;
}

/** What the server answers if a program cannot be explored. */
export interface Refusal {
  error: string;
  line?: number;
}

export interface Log extends Ending {
  lines: string[];
  stallMs: number;
  /** The error that ends the run. */
  error: string | null;
  /** Unpacks its schedule, if it has one. */
  steps: (() => Step[]) | null;
}

export interface Step {
  kind: StepKind;
  say: string;
  rule: string;
  line: number | null;
  stack: string[];
  phase: string;
  clockMs: number;
  queues: { name: string; kind: QueueKind; items: string[] }[];
  printed: string[];
  painted: string | null;
  error: string | null;
  /** What else could have come next, where the loop had a choice. */
  others: string[] | null;
  alternatives: Alternative[];
}

/** Where a guess first goes wrong. */
export interface Mistake {
  /** How many of its lines are right. */
  rightLines: number;
  guessed: string;
}
