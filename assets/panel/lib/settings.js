// Earshot's settings, and the rows that change them. Each is saved as soon as it is changed.

import { ask, Failure, watch } from "./connection.js";
import { el, guardLeaving } from "./dom.js";
import { t } from "./i18n.js";
import { Outcome, row } from "./widgets.js";

/** @type {Map<string, string>} */
let values = new Map();
/** @type {Record<string, string[]>} */
let lists = {};
const changes = new EventTarget();

/**
 * @param {string} key
 * @returns {string}
 */
export const setting = (key) => values.get(key) ?? "";

/**
 * @param {string} key
 * @returns {string[]} A list's entries, as Earshot understood them.
 */
export const entries = (key) => lists[key] ?? [];

async function refresh() {
  const { settings = [], entries: listed = {} } = await ask({ op: "config.list" });
  lists = listed;
  values = new Map(settings.map(({ key, value }) => [key, value]));
  changes.dispatchEvent(new Event("change"));
}

/** Reads the settings, and from then on keeps up with the tray and the command line. */
export async function loadSettings() {
  await refresh();
  // If this fails, the values that are shown stay, and the next save reports the cause.
  const catchUp = () => refresh().catch((failure) => failure instanceof Failure || Promise.reject(failure));
  addEventListener("focus", catchUp);
  watch(catchUp, ({ live, wake, hotkeys }) => [live, wake, hotkeys]);
}

/**
 * @param {string} key
 * @param {string} value
 */
export async function save(key, value) {
  await ask({ op: "config.set", id: key, text: value });
  await refresh();
}

/**
 * Calls show now, and whenever the setting has changed.
 * @param {string} key
 * @param {(value: string) => void} show
 */
export function follow(key, show) {
  let shown = setting(key);
  changes.addEventListener("change", () => {
    if (setting(key) === shown) return;
    shown = setting(key);
    show(shown);
  });
  show(shown);
}

/**
 * @param {string} key
 * @param {string} label
 * @param {string} hint
 * @param {HTMLElement[]} controls
 * @param {...HTMLElement} below
 * @returns {HTMLElement}
 */
export function settingRow(key, label, hint, controls, ...below) {
  const element = row(label, hint, controls, ...below);
  element.dataset.setting = key;
  return element;
}

/**
 * @param {string} key
 * @param {string} label
 * @param {string} hint
 * @param {{mayTurnOn?: () => Promise<boolean>, outcome?: Outcome}} [options]
 * @returns {HTMLElement}
 */
export function switchRow(key, label, hint, { mayTurnOn, outcome = new Outcome() } = {}) {
  const input = el("input", { type: "checkbox", role: "switch" });
  const show = () => (input.checked = setting(key) === "on");
  input.onchange = async () => {
    const on = input.checked;
    if (on && mayTurnOn) show();
    if (!on || !mayTurnOn || (await mayTurnOn())) await outcome.attempt(() => save(key, on ? "on" : "off"));
    show();
  };
  follow(key, show);
  return settingRow(key, label, hint, [input], outcome.element);
}

/**
 * A list that always holds the setting's value, even one that is not among its options.
 * @param {string} key
 * @param {Outcome} outcome
 * @param {() => [value: string, label: string][]} options
 * @param {(value: string) => string} [describeOther]
 * @returns {{select: HTMLSelectElement, redraw: () => void}}
 */
export function chooser(key, outcome, options, describeOther = (value) => value) {
  const select = el("select");
  const redraw = () => {
    const chosen = setting(key);
    const offered = new Map(options());
    if (!offered.has(chosen)) offered.set(chosen, describeOther(chosen));
    select.replaceChildren(...[...offered].map(([value, label]) => new Option(label, value)));
    select.value = chosen;
  };
  select.onchange = async () => (await outcome.attempt(() => save(key, select.value))) || redraw();
  follow(key, redraw);
  return { select, redraw };
}

/**
 * @param {string} key
 * @param {string} label
 * @param {string} hint
 * @param {[value: string, label: string][]} options
 * @returns {HTMLElement}
 */
export function selectRow(key, label, hint, options) {
  const outcome = new Outcome();
  return settingRow(key, label, hint, [chooser(key, outcome, () => options).select], outcome.element);
}

/**
 * Binds a field to a setting. Text that is refused stays in the field, to be corrected, and the browser asks before it is lost.
 * @param {string} key
 * @param {HTMLInputElement | HTMLTextAreaElement} input
 * @param {Outcome} outcome
 * @param {string} [unset] The value that an empty field stands for.
 * @returns {() => Promise<void>} Saves what the field holds.
 */
export function bindField(key, input, outcome, unset = "") {
  let shown = input.value;
  const show = () => {
    input.value = setting(key) === unset ? "" : setting(key);
    shown = input.value;
  };
  const store = async () => {
    const typed = input.value;
    const saved = await outcome.attempt(() => save(key, typed));
    input.ariaInvalid = String(!saved);
    if (!saved || input.value !== typed) return; // what was typed meanwhile is not saved
    show();
    outcome.say("success", t("Saved"));
  };
  input.onchange = store;
  input.addEventListener("input", () => outcome.clear());
  // Refused text is tried again, since what stood in its way may have gone.
  input.onkeydown = (event) => {
    if (event.key === "Enter" && input.type === "text" && outcome.failed) store();
  };
  follow(key, () => {
    if (input.value !== shown) return;
    show();
    outcome.clear(); // "Saved" was said of another value
  });
  guardLeaving(() => input.value !== shown);
  return store;
}

/**
 * @param {string} key
 * @param {string} label
 * @param {string} hint
 * @param {{unset?: string, placeholder?: string, short?: boolean, allowedBy?: string}} [options] allowedBy is a switch that lets refused text be saved.
 * @returns {HTMLElement}
 */
export function textRow(key, label, hint, { unset, placeholder = "", short = false, allowedBy } = {}) {
  const input = el("input", { placeholder, spellcheck: false, className: short ? "short" : "", type: "text", autocomplete: "off" });
  const outcome = new Outcome();
  const store = bindField(key, input, outcome, unset);
  if (allowedBy) follow(allowedBy, (value) => value === "on" && outcome.failed && store());
  return settingRow(key, label, hint, [input], outcome.element);
}
