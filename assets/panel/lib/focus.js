// Keeps the keyboard's place when the control that had it is removed.

/** Without this the browser drops the focus on the page, and Tab starts again from the top. */
export function keepFocusInPlace() {
  /** @type {HTMLElement[]} The focused element, and the rows and sections around it. */
  let trail = [];
  addEventListener("focusin", (event) => {
    const path = event.composedPath().filter((each) => each instanceof HTMLElement);
    trail = path.filter((element, i) => i === 0 || element.matches(".row, section, .screen"));
  });
  new MutationObserver(() => {
    if (trail[0]?.isConnected !== false || document.activeElement !== document.body) return;
    const place = trail.find((element) => element.isConnected);
    trail = [];
    if (!place) return;
    place.tabIndex = -1;
    place.focus({ preventScroll: true });
  }).observe(document.body, { childList: true, subtree: true });
}
