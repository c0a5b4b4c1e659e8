// What the model gives to the files in this folder, as `require('./internals')`.

export function nextTick(callback: Function, ...args: unknown[]): void;
export function setInterval(callback: () => void, delay: unknown): { unref(): void };
export function clearInterval(interval: unknown): void;
export function abortError(cause: unknown): Error;
/** An `ERR_INVALID_ARG_TYPE`. */
export function wrongType(): Error;
/** Text that is refused as `what` if the program prints it. */
export function unknowable(what: string): string;
/** Ends the run as unsupported. */
export function refuse(what: string): never;
/** Records that the rule with this id was reached. */
export function reach(rule: string): void;
export function cwd(): string;
export function signalOf(options: object): AbortSignal | undefined;
/** Adds a listener that `stopImmediatePropagation` does not stop. */
export function onAbort(signal: AbortSignal, listener: () => void): void;
/** Throws if `timers/promises` would not take these arguments. */
export function checkTimer(delay: unknown, options: unknown): void;
