// Shows whether a model is installed, and downloads it.

import { ask } from "../lib/connection.js";
import { el, guardLeaving } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { chooser, follow, setting, settingRow } from "../lib/settings.js";
import { button, confirmed, loader, Outcome, row, tag } from "../lib/widgets.js";

/** @import { Model } from "../lib/types.js" */

const installs = new EventTarget();
let downloads = 0;
guardLeaving(() => downloads > 0);

/** @param {number} bytes */
const megabytes = (bytes) => Math.max(1, Math.round(bytes / 1e6));

/**
 * @param {Model} model
 * @param {Outcome} outcome
 */
async function download({ name, terms }, outcome) {
  const progress = el("progress", { ariaLabel: t("Downloading…") });
  const amount = el("span", { className: "hint", ariaHidden: "true" });
  const question = { title: t("This model’s licence"), yes: t("Download") };
  if (terms && !(await confirmed(question, el("p", {}, terms)))) return;
  downloads++;
  await outcome.cancellable(t("Downloading…"), el("div", { className: "gauge" }, progress, amount), (signal) =>
    ask({ op: "models.get", id: name }, {
      signal,
      onReport({ bytes, total }) {
        progress.value = bytes / total;
        amount.textContent = t("%s of %s MB", megabytes(bytes), megabytes(total));
      },
    }));
  downloads--;
  installs.dispatchEvent(new Event("change"));
}

/**
 * @param {() => string} name
 * @param {Outcome} outcome
 * @param {(installed: boolean) => void} [onKnown]
 * @returns {{state: HTMLElement, element: HTMLElement, reload: () => Promise<void>}}
 */
function modelState(name, outcome, onKnown) {
  /** @type {Model | undefined} */
  let model;
  const get = button(t("Download"), () => model && download(model, outcome), "primary");
  const state = el("span");
  const list = loader(() => ask({ op: "models.list" }), ({ models = [] }) => {
    model = models.find((each) => each.name === name().toLowerCase());
    const shown = !model ? tag(t("No such model"), "error") : model.installed ? tag(t("Installed · %s MB", megabytes(model.bytes)), "success") : get;
    if (state.firstChild !== shown) state.replaceChildren(shown);
    onKnown?.(model?.installed ?? false);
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
  const { select } = chooser("speech.model", choosing, () => [["tiny", t("Tiny: fastest")], ["speech", t("Base: recommended")], ["small", t("Small: most accurate")]]);
  const { state, element, reload } = modelState(() => setting("speech.model"), getting, onKnown);
  follow("speech.model", reload);
  return settingRow("speech.model", t("Speech model"), t("Whisper, for dictation on this computer."),
    [select, state], element, choosing.element, getting.element);
}

/** @returns {HTMLElement} */
export function wakeModelRow() {
  const outcome = new Outcome();
  const { state, element } = modelState(() => "wake", outcome);
  return row(t("Wake model"), t("Needed before a phrase can be recorded."), [state], element, outcome.element);
}
