// A hotkey, which can be typed or recorded.

import { ask, current, watch } from "../lib/connection.js";
import { el } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { bindField, follow, setting, settingRow } from "../lib/settings.js";
import { banner, button, Outcome } from "../lib/widgets.js";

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
  // Recording ends when the key is released, or its auto-repeat would fire the new hotkey.
  target.addEventListener("keyup", (event) => {
    event.preventDefault();
    if (pressed) over.abort();
  }, { signal });
  target.addEventListener("blur", () => over.abort(), { signal });
  try {
    const { text } = await ask({ op: "hotkey.catch" }, { signal, onReport: () => outcome.wait(t("Press the keys now. Escape cancels.")) });
    outcome.clear();
    return text || pressed;
  } finally {
    over.abort();
  }
}

/**
 * @param {"talk" | "call" | "send"} name
 * @param {string} label
 * @param {string} hint
 * @returns {HTMLElement}
 */
export function hotkeyRow(name, label, hint) {
  const key = `hotkey.${name}`;
  const input = el("input", { type: "text", className: "keys", placeholder: t("Off"), spellcheck: false, autocomplete: "off" });
  const outcome = new Outcome();
  const store = bindField(key, input, outcome, "none");
  const recorder = button(t("Record"), async () => {
    let keys = "";
    recorder.focus(); // Safari does not do it for a click
    await outcome.attempt(async () => (keys = await record(recorder, outcome)));
    if (!keys) return;
    input.value = keys;
    await store();
  });
  const command = { talk: "talk toggle", call: "call toggle", send: "draft send" }[name];
  const unavailable = banner("attention", t("This key cannot fire on this desktop. Choose another, or bind a shortcut of your desktop to `earshot %s`.", command));
  const review = () => (unavailable.hidden = setting(key) === "none" || current().hotkeys[name] !== "");
  follow(key, review);
  watch(review, ({ hotkeys }) => hotkeys);
  return settingRow(key, label, hint, [input, recorder], outcome.element, unavailable);
}
