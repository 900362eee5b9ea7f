// Recording a wake word, and listening for it.

import { ask, current, watch, watchLevel } from "../lib/connection.js";
import { el } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { bindField, settingRow, switchRow } from "../lib/settings.js";
import { banner, button, card, levelMeter, loader, Outcome, row, tag } from "../lib/widgets.js";
import { wakeModelRow } from "../parts/models.js";

/** @returns {HTMLElement} What to say next, and how many takes are done. */
function takesGauge() {
  const prompt = el("strong");
  const dots = el("span", { className: "takes", role: "img" });
  const meter = levelMeter();
  watchLevel((level) => (meter.value = level));
  watch(({ enrolment }) => {
    const { phrase = "", done = 0, takes = 0 } = enrolment ?? {};
    prompt.textContent = takes === 0 ? "" : done === takes ? t("Learning the phrase…") : phrase ? t("Say “%s”, then pause", phrase) : t("Say your phrase, then pause");
    dots.ariaLabel = t("%s of %s takes", done, takes);
    dots.replaceChildren(...Array.from({ length: takes }, (_, i) => el("i", { className: i < done ? "done" : "" })));
  }, ({ enrolment }) => enrolment);
  return el("div", { className: "gauge" }, prompt, dots, meter);
}

/** @returns {HTMLElement} */
function enrolmentRow() {
  const phrase = el("input", { type: "text", id: "wake-phrase", placeholder: "Hey Earshot", maxLength: 60, autocomplete: "off" });
  const state = el("span");
  const enrolled = loader(() => ask({ op: "wake.show" }), ({ wake_word: word }) => {
    state.replaceChildren(word ? tag(t("recorded"), "success") : "");
    phrase.value ||= word?.phrase ?? "";
  });
  watch(enrolled.reload, ({ enrolment }) => enrolment === null);

  // Earshot's notice says why a take has to be said again.
  const refusal = el("div");
  /** @type {number | undefined} */
  let noticeBefore;
  watch(({ enrolment, notice }) => {
    refusal.replaceChildren(...(enrolment && notice?.tone === "error" && notice.serial !== noticeBefore ? [banner("attention", notice.text)] : []));
  }, ({ enrolment, notice }) => [enrolment === null, notice]);

  const outcome = new Outcome();
  const gauge = takesGauge();
  const record = button(t("Record"), async () => {
    noticeBefore = current().notice?.serial;
    const saved = await outcome.cancellable("", gauge, (signal) => ask({ op: "wake.enroll", text: phrase.value.trim() }, { signal }));
    if (saved) outcome.say("success", t("Wake word saved."));
  });
  const element = row(t("Your phrase"), t("You say it five times. The recordings are not kept."), [phrase, record], enrolled.element, outcome.element, refusal);
  element.querySelector("label")?.append(state);
  return element;
}

/** @returns {HTMLElement[]} */
export function wakeScreen() {
  const slider = el("input", { type: "range", min: "0", max: "1", step: "0.05" });
  const outcome = new Outcome();
  bindField("wake.sensitivity", slider, outcome);
  const switching = new Outcome();
  watch(() => switching.clear(), ({ enrolment }) => enrolment === null);
  return [
    card(t("Set up"), wakeModelRow(), enrolmentRow()),
    card(t("Standby"),
      switchRow("wake.enabled", t("Listen for the wake word"), t("The microphone stays open while an agent is attached."), { outcome: switching }),
      settingRow("wake.sensitivity", t("Sensitivity"), t("Higher wakes more readily, also by mistake."), [slider], outcome.element)),
  ];
}
