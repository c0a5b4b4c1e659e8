// What the page shows is kept after the `#` of its address, so that any view can be linked to.

/** @param {string} name */
export function addressPart(name) {
  return new URLSearchParams(location.hash.slice(1)).get(name) ?? '';
}

/**
 * The present `#…` with some parts changed. An empty value drops its part.
 * @param {Record<string, string>} changes
 */
export function addressWith(changes) {
  const parts = { ...Object.fromEntries(new URLSearchParams(location.hash.slice(1))), ...changes };
  const kept = Object.entries(parts).filter(([, value]) => value);
  return `#${new URLSearchParams(kept)}`.replaceAll('%2F', '/').replaceAll('%40', '@');
}

/**
 * Changes the address without adding to the browser's history.
 * @param {Record<string, string>} changes
 */
export function amendAddress(changes) {
  history.replaceState(history.state, '', addressWith(changes));
}

/**
 * Changes the address so that Back returns to the present one. Like {@link amendAddress}, it fires no event.
 * @param {Record<string, string>} changes
 */
export function pushAddress(changes) {
  const address = addressWith(changes);
  if (address !== addressWith({})) history.pushState(null, '', address);
}
