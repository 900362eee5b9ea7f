// A hotkey, which can be typed or recorded.

import { el } from "../lib/dom.js";
import { ask, current, watch } from "../lib/link.js";
import { follow, setting, settingRow, tie } from "../lib/settings.js";
import { banner, button, Outcome } from "../lib/widgets.js";
import { t } from "../lib/words.js";

const modifierKeys = ["Control", "Alt", "AltGraph", "Shift", "Meta", "OS"];
/** @type {Record<string, string>} Those whose code is not already a name that Earshot knows. */
const keyNames = { Backquote: "grave", Quote: "apostrophe", ContextMenu: "menu" };

/**
 * @param {KeyboardEvent} event
 * @returns {string}
 */
function combinationOf({ key, code, ctrlKey, altKey, shiftKey, metaKey }) {
  // A letter follows the layout. Anything else goes by its place, because Shift and Alt change what it types.
  const name = /^[a-z]$/i.test(key) ? key : (keyNames[code] ?? code.replace(/^(Key|Digit|Arrow)/, ""));
  return [ctrlKey && "ctrl", altKey && "alt", shiftKey && "shift", metaKey && "super", name.toLowerCase()].filter(Boolean).join("+");
}

/**
 * @param {HTMLElement} target It has the keyboard's focus.
 * @param {Outcome} outcome
 * @returns {Promise<string>} The keys that were pressed, or "" if the user gave up.
 */
async function record(target, outcome) {
  const over = new AbortController();
  const { signal } = over;
  let pressed = "";
  target.addEventListener("keydown", (event) => {
    const combination = combinationOf(event);
    if (combination === "tab" || combination === "shift+tab") return;
    event.preventDefault();
    if (combination === "escape") over.abort();
    else if (!modifierKeys.includes(event.key)) pressed = combination;
  }, { signal });
  // Not before the key is up: once it is a hotkey, its auto-repeat would fire it.
  target.addEventListener("keyup", (event) => {
    event.preventDefault();
    if (pressed) over.abort();
  }, { signal });
  target.addEventListener("blur", () => over.abort(), { signal });
  try {
    const { text } = await ask({ op: "hotkey.catch" }, { signal, onReport: () => outcome.wait(t("hotkeys.press")) });
    outcome.clear();
    return text || pressed;
  } finally {
    over.abort();
  }
}

/**
 * @param {"talk" | "call" | "send"} name
 * @returns {HTMLElement}
 */
export function hotkeyRow(name) {
  const key = /** @type {const} */ (`hotkey.${name}`);
  const input = el("input", { type: "text", className: "keys", placeholder: t("hotkeys.off"), spellcheck: false, autocomplete: "off" });
  const outcome = new Outcome();
  const store = tie(key, input, outcome, "none");
  const recorder = button(t("hotkeys.record"), async () => {
    let keys = "";
    recorder.focus(); // Safari does not do it for a click
    await outcome.attempt(async () => (keys = await record(recorder, outcome)));
    if (!keys) return;
    input.value = keys;
    await store();
  });
  const dead = banner("attention", t("hotkeys.dead", { talk: "talk toggle", call: "call toggle", send: "draft send" }[name]));
  const review = () => (dead.hidden = setting(key) === "none" || current().hotkeys[name] !== "");
  follow(key, review);
  watch(review, ({ hotkeys }) => hotkeys);
  return settingRow(key, [input, recorder], outcome.element, dead);
}
