/** One run of one program. Mirrors `Job` in job.rs. */
export interface Job {
  /** The page to write into the frame, or null to load it from `address`. */
  markup: string | null;
  address: string;
  /** All the text that is known to be the program's. It only decides what is worth waiting for. */
  text: string;
  /** The names of the case's files. */
  files: string[];
  /** Whether the page can have scripts that do not announce themselves. */
  otherScripts: boolean;
  /** Whether the program has neighbours whose text is not in `text`. */
  stored: boolean;
  preload: string | null;
  input: ({ click: string } | { key: string })[];
  answers: string[];
  /** Whether the driver is ready to close dialogs. */
  dialogs: boolean;
  hidden: boolean;
  /** The selector to watch, and the markup that gives its first text. */
  paint: [string, string] | null;
  layout: boolean;
  /** Whether the browser is already producing frames when the program starts. */
  framesRunning: boolean;
  timeoutMs: number;
}

/** Something that can still call the program. */
export interface Work {
  /** False while nothing will come of it. */
  live?: () => boolean;
  /** When it is expected, by the host page's `performance.now()`, if it waits for a time. */
  due?: number;
  /** What to refuse, if the run ends while this still waits. */
  unmet?: () => string;
}

export type Callback = (this: any, ...args: any[]) => any;

/** The helpers that frame/tools.js gives to the other scripts in the frame. */
export interface Tools {
  /** Puts `call` in the place of a method, if the browser has that method. */
  around(owner: any, name: string, call: (native: Callback, self: any, args: any[]) => any): void;
  /** Shows each new instance of a global class to `seen`. `adapt` may change the arguments. */
  onConstruct(name: string, seen: (made: any) => void, adapt?: (args: any[]) => any[]): void;
  /** Adds a listener that the program knows nothing of. */
  listen(target: EventTarget, type: string, listener: (event: any) => void): void;
  /** A callback that announces itself to the run first. */
  announced(callback: any): any;
}

/** The window of a frame. */
export type FrameWindow = Window & typeof globalThis;
