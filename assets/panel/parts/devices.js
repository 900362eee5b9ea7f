// Choosing and testing the microphone and the speaker.

import { ask } from "../lib/connection.js";
import { el } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { chooser, follow, setting, settingRow } from "../lib/settings.js";
import { banner, button, empty, levelMeter, loader, Outcome } from "../lib/widgets.js";

/** @import { Device } from "../lib/types.js" */

/** @type {Map<string, string>} The description of each device that has been seen. */
const descriptions = new Map();

/**
 * @param {string} name A sound server's id, such as alsa_input.usb-Blue_Yeti-00.analog-stereo.
 * @returns {string}
 */
const readable = (name) => descriptions.get(name) ?? name.replace(/^alsa_\w+\.(?:usb-)?(.+?)(?:-\d\d)?\.[^.]+$/, "$1").replaceAll("_", " ");

/**
 * The chosen device stays chosen while it is unplugged, and while the list cannot be had.
 * @param {"input" | "output"} direction
 * @param {{label: string, hint: string, missing: string}} wording
 * @param {(outcome: Outcome) => Promise<unknown>} test
 * @param {() => void} [onOther] Is told when the device in use is another than the one that was tested.
 * @returns {HTMLElement}
 */
function deviceRow(direction, { label, hint, missing }, test, onOther) {
  const key = `audio.${direction}`;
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
  const find = (name) => devices?.find((device) =>
    name === "default" ? device.default : device.name === name || device.description.toLowerCase() === name.toLowerCase());
  /** @param {string} name */
  const unplugged = (name) => devices !== null && name !== "default" && !find(name);
  const { select, redraw } = chooser(key, outcome, options, (name) => (unplugged(name) ? t("Not plugged in: %s", readable(name)) : readable(name)));
  /** @type {string | undefined} */
  let inUse;
  const review = () => {
    const chosen = setting(key);
    if (devices?.every((device) => device.monitor)) none.replaceChildren(empty(missing));
    else none.replaceChildren(...(unplugged(chosen) ? [banner("attention", t("%s is not plugged in. Plug it in, or choose another here.", readable(chosen)))] : []));
    if (find(chosen)?.name === inUse) return;
    inUse = find(chosen)?.name;
    outcome.forget();
    onOther?.();
  };
  follow(key, review);
  const list = loader(() => ask({ op: "devices.list" }), (result) => {
    const found = result.devices?.[`${direction}s`] ?? [];
    if (JSON.stringify(found) === JSON.stringify(devices)) return;
    devices = found;
    for (const { name, description } of found) descriptions.set(name, description);
    redraw();
    review();
  });
  addEventListener("focus", list.reload);
  const controls = [select, button(t("Refresh"), list.reload, "quiet"), button(t("Test"), () => list.reload().then(() => test(outcome)))];
  return settingRow(key, label, hint, controls, list.element, none, outcome.element);
}

/**
 * @param {(works: boolean) => void} [onKnown]
 * @returns {HTMLElement}
 */
export function microphoneRow(onKnown) {
  const wording = { label: t("Microphone"), hint: t("The test records nothing."), missing: t("No microphone is plugged in.") };
  return deviceRow("input", wording, async (outcome) => {
    const meter = levelMeter();
    const heard = await outcome.cancellable(t("Say a few words…"), meter, (signal) =>
      ask({ op: "microphone.test" }, { signal, onReport: ({ level }) => (meter.value = level) }));
    if (heard) outcome.say("success", t("Earshot hears you."));
    onKnown?.(heard);
  }, () => onKnown?.(false));
}

/** @returns {HTMLElement} */
export function speakerRow() {
  const wording = { label: t("Speaker"), hint: t("For replies and chimes."), missing: t("No speaker is plugged in.") };
  return deviceRow("output", wording, async (outcome) => {
    if (await outcome.attempt(() => ask({ op: "speaker.test" }))) outcome.say("info", t("A chime was played. If you heard nothing, choose another speaker."));
  });
}
