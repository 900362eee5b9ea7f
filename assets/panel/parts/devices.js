// Choosing and testing the microphone and the speaker.

import { el } from "../lib/dom.js";
import { ask } from "../lib/link.js";
import { chooser, settingRow } from "../lib/settings.js";
import { button, empty, levelMeter, loader, Outcome } from "../lib/widgets.js";
import { t } from "../lib/words.js";

/** @import { Device } from "../lib/types.js" */

/**
 * The chosen device stays chosen while it is unplugged, and while the list cannot be had.
 * @param {"input" | "output"} direction
 * @param {(outcome: Outcome) => Promise<unknown>} test
 * @returns {HTMLElement}
 */
function deviceRow(direction, test) {
  /** @type {Device[] | null} */
  let devices = null;
  const outcome = new Outcome();
  const none = el("div");
  /** @returns {[string, string][]} */
  const options = () => {
    const usual = devices?.find((device) => device.default);
    return [
      ["default", usual ? t("audio.defaultIs", usual.description) : t("audio.default")],
      ...(devices ?? []).map(({ name, description, monitor }) =>
        /** @type {[string, string]} */ ([name, monitor ? t("audio.monitor", description) : description])),
    ];
  };
  /** @param {string} name The setting also takes a description. */
  const describeOther = (name) =>
    !devices || devices.some(({ description }) => description.toLowerCase() === name.toLowerCase()) ? name : t("audio.unplugged", name);
  const { select, redraw } = chooser(`audio.${direction}`, outcome, options, describeOther);
  const list = loader(() => ask({ op: "devices.list" }), (result) => {
    const found = result.devices?.[`${direction}s`] ?? [];
    if (JSON.stringify(found) === JSON.stringify(devices)) return;
    devices = found;
    none.replaceChildren(...(found.some((device) => !device.monitor) ? [] : [empty(t(`audio.none.${direction}`))]));
    redraw();
  });
  addEventListener("focus", list.reload);
  const controls = [select, button(t("action.refresh"), list.reload, "quiet"), button(t("action.test"), () => test(outcome))];
  return settingRow(`audio.${direction}`, controls, list.element, none, outcome.element);
}

/**
 * @param {() => void} [onHeard]
 * @returns {HTMLElement}
 */
export function microphoneRow(onHeard) {
  return deviceRow("input", async (outcome) => {
    const meter = levelMeter();
    const heard = await outcome.cancellable(t("audio.speak"), meter, (signal) =>
      ask({ op: "microphone.test" }, { signal, onReport: ({ level }) => (meter.value = level) }));
    if (!heard) return;
    outcome.say("success", t("audio.heard"));
    onHeard?.();
  });
}

/** @returns {HTMLElement} */
export function speakerRow() {
  return deviceRow("output", async (outcome) => {
    if (await outcome.attempt(() => ask({ op: "speaker.test" }))) outcome.say("info", t("audio.played"));
  });
}
