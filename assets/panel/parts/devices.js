// Choosing and testing the microphone and the speaker.

import { ask } from "../lib/connection.js";
import { el } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { chooser, settingRow } from "../lib/settings.js";
import { button, empty, levelMeter, loader, Outcome } from "../lib/widgets.js";

/** @import { Device } from "../lib/types.js" */

/**
 * The chosen device stays chosen while it is unplugged, and while the list cannot be had.
 * @param {"input" | "output"} direction
 * @param {{label: string, hint: string, missing: string}} wording
 * @param {(outcome: Outcome) => Promise<unknown>} test
 * @returns {HTMLElement}
 */
function deviceRow(direction, { label, hint, missing }, test) {
  /** @type {Device[] | null} */
  let devices = null;
  const outcome = new Outcome();
  const none = el("div");
  /** @returns {[string, string][]} */
  const options = () => {
    const usual = devices?.find((device) => device.default);
    return [
      ["default", usual ? t("Default (%s)", usual.description) : t("System default")],
      ...(devices ?? []).map(({ name, description, monitor }) =>
        /** @type {[string, string]} */ ([name, monitor ? t("%s (what a speaker plays)", description) : description])),
    ];
  };
  /** @param {string} name The setting also takes a description. */
  const describeOther = (name) =>
    !devices || devices.some(({ description }) => description.toLowerCase() === name.toLowerCase()) ? name : t("%s (not plugged in)", name);
  const { select, redraw } = chooser(`audio.${direction}`, outcome, options, describeOther);
  const list = loader(() => ask({ op: "devices.list" }), (result) => {
    const found = result.devices?.[`${direction}s`] ?? [];
    if (JSON.stringify(found) === JSON.stringify(devices)) return;
    devices = found;
    none.replaceChildren(...(found.some((device) => !device.monitor) ? [] : [empty(missing)]));
    redraw();
  });
  addEventListener("focus", list.reload);
  const controls = [select, button(t("Refresh"), list.reload, "quiet"), button(t("Test"), () => test(outcome))];
  return settingRow(`audio.${direction}`, label, hint, controls, list.element, none, outcome.element);
}

/**
 * @param {() => void} [onHeard]
 * @returns {HTMLElement}
 */
export function microphoneRow(onHeard) {
  const wording = { label: t("Microphone"), hint: t("The test records nothing."), missing: t("No microphone is plugged in.") };
  return deviceRow("input", wording, async (outcome) => {
    const meter = levelMeter();
    const heard = await outcome.cancellable(t("Say a few words…"), meter, (signal) =>
      ask({ op: "microphone.test" }, { signal, onReport: ({ level }) => (meter.value = level) }));
    if (!heard) return;
    outcome.say("success", t("Earshot hears you."));
    onHeard?.();
  });
}

/** @returns {HTMLElement} */
export function speakerRow() {
  const wording = { label: t("Speaker"), hint: t("For replies and chimes."), missing: t("No speaker is plugged in.") };
  return deviceRow("output", wording, async (outcome) => {
    if (await outcome.attempt(() => ask({ op: "speaker.test" }))) outcome.say("info", t("A chime was played. If you heard nothing, choose another speaker."));
  });
}
