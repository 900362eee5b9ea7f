// Shows whether a model is installed, and downloads it.

import { ask } from "../lib/connection.js";
import { el, guardLeaving } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { chooser, follow, save, setting, settingRow } from "../lib/settings.js";
import { button, confirmed, loader, Outcome, row, tag } from "../lib/widgets.js";

/** @import { Model } from "../lib/types.js" */

const installs = new EventTarget();
let downloads = 0;
guardLeaving(() => downloads > 0);

/** @param {number} bytes */
const megabytes = (bytes) => Math.max(1, Math.round(bytes / 1e6));

/** A longer wait for the text, in seconds, makes dictation a chore. */
const tooSlow = 2;

/**
 * @param {string} name
 * @param {Outcome} outcome
 * @returns {Promise<boolean>} Whether it is now installed.
 */
function fetchModel(name, outcome) {
  const progress = el("progress", { ariaLabel: t("Downloading…") });
  const amount = el("span", { className: "hint", ariaHidden: "true" });
  return outcome.cancellable(t("Downloading…"), el("div", { className: "gauge" }, progress, amount), (signal) =>
    ask({ op: "models.get", id: name }, {
      signal,
      onReport({ bytes, total }) {
        progress.value = bytes / total;
        amount.textContent = t("%s of %s MB", megabytes(bytes), megabytes(total));
      },
    }));
}

/**
 * Gets the small model and times it, which tells whether Parakeet is worth its download.
 * @param {Outcome} outcome
 * @returns {Promise<boolean>} Whether to go on to Parakeet.
 */
async function suitsParakeet(outcome) {
  let waits = { parakeet: 0, small: 0 };
  const timed = await fetchModel("base", outcome) && await outcome.cancellable(t("Timing this computer…"), el("span"), async (signal) => {
    waits = (await ask({ op: "models.time" }, { signal })).waits ?? waits;
  });
  if (!timed || waits.parakeet <= tooSlow) return timed;
  const comparison = t("Text would come about %s s after you let go of the key with Parakeet, and %s s with the small model, which makes more mistakes and needs less memory.",
    waits.parakeet.toFixed(1), waits.small.toFixed(1));
  const no = t("Use the small model");
  if (await confirmed({ title: t("Parakeet would be slow here"), yes: t("Get Parakeet anyway"), no }, el("p", {}, comparison))) return true;
  await outcome.attempt(() => save("speech.model", "base"));
  return false;
}

/**
 * @param {Model} model
 * @param {Outcome} outcome
 */
async function download({ name, terms }, outcome) {
  const question = { title: t("This model’s licence"), yes: t("Download") };
  if (terms && !(await confirmed(question, el("p", {}, terms)))) return;
  downloads++;
  if (name !== "speech" || await suitsParakeet(outcome)) await fetchModel(name, outcome);
  downloads--;
  installs.dispatchEvent(new Event("change"));
}

/**
 * @param {() => string} name
 * @param {Outcome} outcome
 * @param {(installed: boolean) => void} [onKnown]
 * @param {string} [unlisted] What to show if there is no such model to download.
 * @returns {{state: HTMLElement, element: HTMLElement, reload: () => Promise<void>}}
 */
function modelState(name, outcome, onKnown, unlisted = t("Your own choice")) {
  /** @type {Model | undefined} */
  let model;
  const get = button(t("Download"), () => model && download(model, outcome), "primary");
  const installed = tag("", "success");
  const state = el("span", { className: "controls" });
  const list = loader(() => ask({ op: "models.list" }), ({ models = [] }) => {
    // What the list lacks is a file of the user's or two names, which were checked when they were saved.
    model = models.find((each) => each.name === name().toLowerCase());
    installed.textContent = model ? t("Installed · %s MB", megabytes(model.bytes)) : unlisted;
    get.textContent = model?.installed ? t("Download the rest") : t("Download");
    const shown = [...(model?.installed === false ? [] : [installed]), ...(model?.download ? [get] : [])];
    if (shown.length !== state.children.length || shown[0] !== state.firstChild) state.replaceChildren(...shown);
    onKnown?.(model?.installed ?? true);
  });
  installs.addEventListener("change", list.reload);
  addEventListener("focus", list.reload);
  return { state, ...list };
}

/**
 * @param {(installed: boolean) => void} [onKnown]
 * @returns {HTMLElement}
 */
export function speechModelRow(onKnown) {
  const choosing = new Outcome();
  const getting = new Outcome();
  const { select } = chooser("speech.model", choosing, () => [
    ["speech", t("Parakeet: recommended")],
    ["tiny", t("Whisper tiny: smallest")],
    ["base", t("Whisper base: the small model")],
    ["small", t("Whisper small")],
    ["large-v3-turbo", t("Whisper turbo: best for other languages, and slow")],
  ]);
  const { state, element, reload } = modelState(() => setting("speech.model"), getting, onKnown);
  follow("speech.model", () => {
    if (getting.failed) getting.clear(); // it was about another model
    reload();
  });
  return settingRow("speech.model", t("Speech model"), t("Parakeet hears English and 24 other European languages. Whisper hears the rest."),
    [select, state], element, choosing.element, getting.element);
}

/** @returns {HTMLElement} */
export function wakeModelRow() {
  const outcome = new Outcome();
  const { state, element } = modelState(() => "wake", outcome);
  return row(t("Wake model"), t("Needed before a phrase can be recorded."), [state], element, outcome.element);
}

/** @returns {HTMLElement} */
export function voiceModelRow() {
  const outcome = new Outcome();
  const { state, element } = modelState(() => "voice", outcome, undefined, t("The system’s own"));
  return row(t("Local voice"), t("Without one for a language, Earshot chimes."), [state], element, outcome.element);
}
