// Loads a page in happy-dom. The process ends when the page has nothing left to run.
import { basename, dirname } from 'node:path';
import { Browser } from 'happy-dom';

const page = process.argv[2];
const origin = 'http://localhost';

// A page outlives its rejections, which would end Node.
process.on('unhandledRejection', () => {});

const browser = new Browser({
  console,
  settings: {
    enableJavaScriptEvaluation: true,
    suppressInsecureJavaScriptEnvironmentWarning: true,
    // The page and its files come from disk, with no server.
    fetch: { virtualServers: [{ url: origin, directory: dirname(page) }] },
  },
});
await browser.newPage().goto(`${origin}/${encodeURIComponent(basename(page))}`);
