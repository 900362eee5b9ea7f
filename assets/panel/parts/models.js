// Shows whether a model is installed, and downloads it.

import { el, guardLeaving } from "../lib/dom.js";
import { ask } from "../lib/link.js";
import { chooser, follow, setting, settingRow } from "../lib/settings.js";
import { button, confirmed, loader, Outcome, row, tag } from "../lib/widgets.js";
import { t } from "../lib/words.js";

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
  const progress = el("progress", { ariaLabel: t("model.downloading") });
  const amount = el("span", { className: "hint", ariaHidden: "true" });
  const question = { title: t("model.terms"), yes: t("model.download") };
  if (terms && !(await confirmed(question, el("p", {}, terms)))) return;
  downloads++;
  await outcome.cancellable(t("model.downloading"), el("div", { className: "gauge" }, progress, amount), (signal) =>
    ask({ op: "models.get", id: name }, {
      signal,
      onReport({ bytes, total }) {
        progress.value = bytes / total;
        amount.textContent = t("model.progress", megabytes(bytes), megabytes(total));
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
  const get = button(t("model.download"), () => model && download(model, outcome), "primary");
  const state = el("span");
  const list = loader(() => ask({ op: "models.list" }), ({ models = [] }) => {
    model = models.find((each) => each.name === name().toLowerCase());
    const shown = !model ? tag(t("model.unknown"), "error") : model.installed ? tag(t("model.installed", megabytes(model.bytes)), "success") : get;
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
  const { select } = chooser("speech.model", choosing, () => [["tiny", t("model.tiny")], ["speech", t("model.base")], ["small", t("model.small")]]);
  const { state, element, reload } = modelState(() => setting("speech.model"), getting, onKnown);
  follow("speech.model", reload);
  return settingRow("speech.model", [select, state], element, choosing.element, getting.element);
}

/** @returns {HTMLElement} */
export function wakeModelRow() {
  const outcome = new Outcome();
  const { state, element } = modelState(() => "wake", outcome);
  return row(t("wake.model"), t("wake.modelHint"), [state], element, outcome.element);
}
