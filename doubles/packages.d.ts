// Lets the repository's type check run whether or not these are installed.
declare module '@sinonjs/fake-timers';
declare module 'core-js/*';
declare module 'happy-dom';
declare module 'jsdom';
declare module 'workerd';
