// Clears up after a program.

/** Removes its frame, and whatever it has stored. */
export function removeFrames() {
  // Chromium stores a cookie in the background, and only the document that set it waits for that.
  const cookies = document.querySelector('iframe')?.contentDocument?.cookie;
  document.body.replaceChildren();
  localStorage.clear();
  sessionStorage.clear();
  for (const cookie of `${cookies ?? ''}; ${document.cookie}`.split('; ').filter(Boolean)) {
    const expired = `${cookie.split('=')[0]}=; max-age=0`;
    document.cookie = expired;
    document.cookie = `${expired}; path=/`;
  }
  // Reading waits until they are gone.
  void document.cookie;
}
