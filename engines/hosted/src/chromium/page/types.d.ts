/** One run of one page. Mirrors `Start` in protocol.rs. */
export interface Setup {
  markup: string;
  /** The path of the page on its site. */
  address: string;
  /** The name of the program's file. */
  entry: string;
  /** Whether that file is the whole page, and not just its last script. */
  isPage: boolean;
  input: ({ click: string } | { key: string })[];
  answers: string[];
  hidden: boolean;
  paint: string | null;
  /** The browser's own tasks that are not left out. See interests.rs. */
  interests: string[];
  endsAtError: boolean;
  mostMicrotasks: number;
  variant: Variant;
  isDetailed: boolean;
}

/** The values that clocks and chance give. Mirrors `Variant` in the model. */
export interface Variant {
  epoch: [number, number];
  patience: number;
  pace: 'Usual' | 'Least' | 'Most';
  late_ms: number;
  early_ms: number;
  chance: [number, number];
}

/** Mirrors `Command` in the model. */
export type Command = 'Open' | 'UpdateTheRendering' | { Task: number } | { IdleTimeout: number };

export interface Location {
  file: string;
  line: number;
}

/** What a job does when the loop runs it. */
export type Steps = (isTimedOut: boolean) => unknown;

export type Outcome = { value: unknown } | { error: unknown };

export type Callback = (this: any, ...args: any[]) => any;

/** The window of the page's frame. */
export type View = Window & typeof globalThis & Record<string, any>;

/** The parts of a run that the sources of tasks share. */
export interface Page {
  run: import('./run.js').Run;
  listeners: import('./listeners.js').Listeners;
  errors: import('./errors.js').Errors;
  mutations: import('./mutations.js').Mutations;
  elements: import('./elements.js').Elements;
  readiness: import('./readiness.js').Readiness;
  scripts: import('./scripts.js').Scripts;
  resources: import('./resources.js').Resources;
  signals: import('./signals.js').Signals;
  /** Whether the browser may have events for its next real frame, which must then be waited for. */
  mayHaveFrameEvents: boolean;
  /** Whether the next frame may give the focus to an element with `autofocus`. */
  awaitsAutofocus: boolean;
}
