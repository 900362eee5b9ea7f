// A hotkey, which can be typed or recorded.

import { ask, current, watch } from "../lib/connection.js";
import { el } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { bindField, follow, setting, settingRow } from "../lib/settings.js";
import { banner, button, Outcome } from "../lib/widgets.js";

const modifierKeys = ["Control", "Alt", "AltGraph", "Shift", "Meta", "OS"];
/** @type {Record<string, string>} Those whose code is not already a name that Earshot knows. */
const keyNames = { Backquote: "grave", Quote: "apostrophe", ContextMenu: "menu" };
/** The browser counts buttons from 0, and Earshot from 1. */
const firstExtraButton = 3;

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
  /** @type {string[]} The codes of the modifiers that have gone down since all were up. */
  let modifiers = [];
  target.addEventListener("keydown", (event) => {
    const combination = combinationOf(event);
    if (combination === "tab" || combination === "shift+tab") return;
    event.preventDefault();
    if (combination === "escape") over.abort();
    else if (event.key === "CapsLock") pressed = "capslock";
    else if (!modifierKeys.includes(event.key)) pressed = combination;
    else if (event.key === "AltGraph") modifiers = ["AltRight"]; // Windows sends left Ctrl first
    else if (!event.repeat) modifiers.push(event.code);
  }, { signal });
  // Recording ends when the key is released, or its auto-repeat would fire the new hotkey.
  target.addEventListener("keyup", (event) => {
    event.preventDefault();
    if (!pressed && modifiers.length === 1) pressed = modifiers.join().replace(/^(Meta|OS)/, "Super");
    if (!(event.ctrlKey || event.altKey || event.shiftKey || event.metaKey)) modifiers = [];
    if (pressed) over.abort();
  }, { signal });
  // Left alone, a side button would take the focus, and then leave the page.
  addEventListener("mousedown", (event) => event.button >= firstExtraButton && event.preventDefault(), { signal });
  addEventListener("mouseup", (event) => {
    if (event.button < firstExtraButton) return;
    event.preventDefault();
    pressed = `mouse${event.button + 1}`;
    over.abort();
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
  const useFree = button("", async () => {
    input.value = current().key_offer?.free ?? input.value;
    input.focus(); // this button is about to go
    await store();
  });
  const element = settingRow(key, label, hint, [input, recorder, useFree], outcome.element, unavailable);
  const review = () => {
    const { hotkeys, key_offer: offer } = current();
    unavailable.hidden = setting(key) === "none" || hotkeys[name] !== "";
    element.classList.toggle("dead-key", !unavailable.hidden);
    useFree.hidden = offer?.setting !== key;
    useFree.textContent = offer ? t("Use %s", offer.free) : "";
  };
  follow(key, review);
  watch(review, ({ hotkeys, key_offer }) => [hotkeys, key_offer]);
  return element;
}
