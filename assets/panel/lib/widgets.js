// The pieces that screens are made of.

import { Failure } from "./connection.js";
import { el, icon, newId, prose } from "./dom.js";
import { t } from "./i18n.js";

/** @import { Child } from "./dom.js" */
/** @import { Tone } from "./types.js" */

/**
 * @param {string} label
 * @param {() => unknown} act Until its promise settles, the button ignores clicks but keeps the keyboard's focus.
 * @param {"" | "primary" | "quiet" | "danger"} [look]
 * @returns {HTMLButtonElement}
 */
export function button(label, act, look = "") {
  const element = el("button", { type: "button", className: look }, label);
  element.onclick = async () => {
    if (element.ariaBusy || element.ariaDisabled === "true") return;
    element.ariaBusy = "true";
    try {
      await act();
    } finally {
      element.ariaBusy = null;
    }
  };
  return element;
}

/**
 * @param {string} title
 * @param {...Child} content
 * @returns {HTMLElement}
 */
export function card(title, ...content) {
  return el("section", {}, title !== "" && el("h2", {}, title), el("div", { className: "card" }, ...content));
}

/**
 * A label and a hint on the left, and controls on the right. The label names the first control, if that takes input.
 * @param {string} label
 * @param {string} hint
 * @param {HTMLElement[]} controls
 * @param {...Child} below
 * @returns {HTMLElement}
 */
export function row(label, hint, controls, ...below) {
  const name = el("label", {}, label);
  const explanation = el("p", { className: "hint", id: newId() }, ...prose(hint));
  if (controls[0]?.matches("input, select, textarea")) {
    name.htmlFor = controls[0].id ||= newId();
    controls[0].setAttribute("aria-describedby", explanation.id);
  }
  const words = el("div", { className: "words" }, name, explanation);
  return el("div", { className: "row", role: "group", ariaLabel: label }, words, el("div", { className: "controls" }, ...controls), ...below);
}

/**
 * @param {Tone} tone
 * @param {string} text
 * @param {string} [code]
 * @param {...Child} actions
 * @returns {HTMLElement}
 */
export function banner(tone, text, code = "", ...actions) {
  const sentence = el("p", {}, ...prose(text), code !== "" && el("span", { className: "code" }, code));
  return el("div", { className: `banner ${tone}`, role: tone === "error" ? "alert" : null }, icon(tone), sentence, ...actions);
}

/** The place where a control says how its last action went. */
export class Outcome {
  element = el("div", { className: "outcome", role: "status" });

  get failed() {
    return this.element.querySelector(".error") !== null;
  }

  clear() {
    this.element.replaceChildren();
  }

  /** Takes back a result whose cause has changed. Work that is under way keeps its Cancel. */
  forget() {
    if (!this.element.querySelector(".waiting")) this.clear();
  }

  /**
   * @param {Tone} tone
   * @param {string} text
   * @param {string} [code]
   */
  say(tone, text, code) {
    this.element.replaceChildren(banner(tone, text, code));
  }

  /**
   * @param {string} text
   * @param {...Child} extras
   */
  wait(text, ...extras) {
    this.element.replaceChildren(el("div", { className: "banner waiting" }, el("span", { className: "spinner" }), el("p", {}, text), ...extras));
  }

  /**
   * Shows the failure of work, if it fails.
   * @param {() => Promise<unknown>} work
   * @param {() => unknown} [retry]
   * @returns {Promise<boolean>} Whether it succeeded.
   */
  async attempt(work, retry) {
    this.clear();
    try {
      await work();
      return true;
    } catch (failure) {
      if (!(failure instanceof Failure)) throw failure;
      this.element.replaceChildren(banner("error", failure.message, failure.code, retry ? button(t("Try again"), retry) : false));
      return false;
    }
  }

  /**
   * Is attempt for work that the user can cancel, which is no failure.
   * @param {string} text What to say meanwhile.
   * @param {HTMLElement} gauge
   * @param {(signal: AbortSignal) => Promise<unknown>} work
   * @param {() => unknown} [retry]
   * @returns {Promise<boolean>} Whether it succeeded.
   */
  async cancellable(text, gauge, work, retry) {
    const cancel = new AbortController();
    const succeeded = await this.attempt(() => {
      this.wait(text, gauge, button(t("Cancel"), () => cancel.abort(), "quiet"));
      return work(cancel.signal);
    }, retry);
    if (succeeded || cancel.signal.aborted) this.clear();
    return succeeded;
  }
}

/**
 * Fetches something, and shows that it is loading or has failed. What was drawn before a failure stays.
 * @template T
 * @param {() => Promise<T>} fetch
 * @param {(value: T) => void} draw
 * @returns {{element: HTMLElement, reload: () => Promise<void>}}
 */
export function loader(fetch, draw) {
  const outcome = new Outcome();
  let drawn = false;
  let queued = false;
  let queue = Promise.resolve();
  const load = async () => {
    queued = false;
    drawn = await outcome.attempt(async () => {
      if (!drawn) outcome.wait(t("Loading…"));
      const value = await fetch();
      outcome.clear();
      draw(value);
    }, reload);
  };
  // One at a time, so that an old answer cannot replace a newer one.
  const reload = () => {
    if (!queued) queue = queue.then(load);
    queued = true;
    return queue;
  };
  reload();
  return { element: outcome.element, reload };
}

/**
 * @param {string} text
 * @returns {HTMLElement}
 */
export const empty = (text) => el("p", { className: "empty" }, ...prose(text));

/**
 * @param {string} text
 * @param {Tone | ""} [tone]
 * @returns {HTMLElement}
 */
export const tag = (text, tone = "") => el("span", { className: `tag ${tone}` }, text);

/** @returns {HTMLMeterElement} */
export const levelMeter = () => el("meter", { ariaLabel: t("Microphone level") });

/**
 * Opens a modal dialog, which is gone once it closes.
 * @param {string} title
 * @param {...Child} content
 * @returns {HTMLDialogElement}
 */
export function dialog(title, ...content) {
  const element = el("dialog", { ariaLabel: title, onclose: () => element.remove() }, el("h2", {}, title), ...content);
  document.body.appendChild(element).showModal();
  return element;
}

/**
 * Asks a question. The keyboard starts on Cancel.
 * @param {{title: string, yes: string, no?: string, look?: "primary" | "danger"}} question
 * @param {...Child} content
 * @returns {Promise<boolean>}
 */
export function confirmed({ title, yes, no = t("Cancel"), look = "primary" }, ...content) {
  const refuse = button(no, () => element.close());
  refuse.autofocus = true;
  const element = dialog(title, ...content, el("footer", {}, refuse, button(yes, () => element.close("yes"), look)));
  return new Promise((resolve) => element.addEventListener("close", () => resolve(element.returnValue === "yes")));
}
