// The page follows the system's light or dark scheme until the reader picks one, and then keeps that.

import { byId } from './dom.js';

const THEME_KEY = 'loopcheck-theme';

export function offerThemes() {
  const system = matchMedia('(prefers-color-scheme: dark)');
  const { dataset } = document.documentElement;
  const isDark = () => (dataset.theme ? dataset.theme === 'dark' : system.matches);
  const label = () => (byId('theme').textContent = isDark() ? 'Light theme' : 'Dark theme');
  byId('theme').addEventListener('click', () => {
    const theme = isDark() ? 'light' : 'dark';
    dataset.theme = theme;
    withStorage((storage) => storage.setItem(THEME_KEY, theme));
    label();
  });
  system.addEventListener('change', label);
  withStorage((storage) => (dataset.theme = storage.getItem(THEME_KEY) ?? ''));
  label();
}

/** @param {(storage: Storage) => void} use */
function withStorage(use) {
  try {
    use(localStorage);
  } catch {
    // A sandboxed page, such as a CI server shows, has no storage. The choice then lasts until a reload.
  }
}
