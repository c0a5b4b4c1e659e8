// The page follows the system's light or dark scheme until the reader picks one.

import { byId } from './dom.js';

export function offerThemes() {
  const system = matchMedia('(prefers-color-scheme: dark)');
  const { dataset } = document.documentElement;
  const isDark = () => (dataset.theme ? dataset.theme === 'dark' : system.matches);
  const label = () => (byId('theme').textContent = isDark() ? 'Light theme' : 'Dark theme');
  byId('theme').addEventListener('click', () => {
    dataset.theme = isDark() ? 'light' : 'dark';
    label();
  });
  system.addEventListener('change', label);
  label();
}
