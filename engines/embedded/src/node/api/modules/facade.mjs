// What `require` gives for an ES module with a default export. Compiled code looks for the flag.
// @ts-nocheck
export * from 'original';
export { default } from 'original';
export const __esModule = true;
