// The first-run guide. A step is ticked only by what Earshot has seen to work.

import { ask, watch, watchLevel } from "../lib/connection.js";
import { el, icon, prose } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { save } from "../lib/settings.js";
import { banner, button, card, levelMeter, Outcome } from "../lib/widgets.js";
import { agentRows } from "../parts/agents.js";
import { autostartRow } from "../parts/autostart.js";
import { microphoneRow } from "../parts/devices.js";
import { speechModelRow } from "../parts/models.js";

/** @typedef {(done: boolean) => void} Tick */

/**
 * @param {number} number
 * @param {"microphone" | "model" | "agents" | "hotkey"} name
 * @param {string} title
 * @param {(tick: Tick) => HTMLElement[]} content
 * @returns {HTMLElement}
 */
function step(number, name, title, content) {
  const mark = el("span", { className: "mark", role: "img" });
  const section = el("section", { className: "step", id: `step-${name}` }, el("h2", {}, mark, title));
  /** @type {Tick} */
  const tick = (done) => {
    section.classList.toggle("done", done);
    mark.ariaLabel = done ? t("Step %s, done", number) : t("Step %s", number);
    mark.replaceChildren(done ? icon("success") : String(number));
  };
  tick(false);
  section.append(el("div", { className: "card" }, ...content(tick)));
  return section;
}

/**
 * A model is no use without the recogniser, so that is tried too.
 * @param {Tick} tick
 * @returns {HTMLElement[]}
 */
function modelStep(tick) {
  const outcome = new Outcome();
  let present = false;
  const check = async () => {
    tick(await outcome.attempt(async () => {
      outcome.wait(t("Starting the recogniser…"));
      await ask({ op: "binding.test", id: "local" });
      outcome.clear();
    }, check));
  };
  const row = speechModelRow((installed) => {
    if (installed && !present) check();
    if (!installed) tick(false);
    present = installed;
  });
  row.append(outcome.element);
  return [row];
}

/**
 * @param {string} combination
 * @returns {(Node | string)[]}
 */
function holdSentence(combination) {
  const [before, after] = t("Hold %s and say a sentence, then let go.", "\0").split("\0");
  return [before, ...combination.split("+").map((key) => el("kbd", {}, key.replace(/^./, (first) => first.toUpperCase()))), after];
}

/**
 * @param {Tick} tick
 * @returns {HTMLElement[]}
 */
function hotkeyStep(tick) {
  const instruction = el("p", { className: "words" });
  const meter = levelMeter();
  const heard = el("blockquote", { role: "status" });
  const next = el("p", { className: "hint next" }, t("Dictation goes into the draft. Say “send it” to send that, or “clear the draft”."));
  const failures = el("div");
  watchLevel((level) => (meter.value = level));
  const noKey = t("No talk key works here yet. Choose one, or bind a shortcut of your desktop to `earshot talk toggle`.");
  watch(({ hotkeys }) => instruction.replaceChildren(...(hotkeys.talk ? holdSentence(hotkeys.talk) : prose(noKey))), ({ hotkeys }) => hotkeys);

  /** @type {number | undefined} The draft's revision when the key first went down. */
  let before;
  watch(({ call, draft, transcript }) => {
    if (call.mode === "hold") before ??= draft.revision;
    const words = before === undefined ? "" : draft.revision !== before ? draft.text : transcript.user;
    if (words) heard.textContent = words;
    if (words && !call.listening && !call.transcribing) tick(true);
  });
  let opening = true;
  watch(({ notice }) => {
    const ours = !opening && notice?.tone === "error" && /^(LIVE|MODEL|RECOGNISER|KEY)_/.test(notice.code);
    failures.replaceChildren(...(ours ? [banner("error", notice.text, notice.code)] : []));
    opening = false;
  }, ({ notice }) => notice);
  const change = el("a", { href: "#hotkeys" }, t("Change the key"));
  return [el("div", { className: "row" }, instruction, el("div", { className: "controls" }, meter, change), heard, next, failures)];
}

/** @returns {HTMLElement[]} */
export function guideScreen() {
  const outcome = new Outcome();
  const finish = button(t("Finish"), async () => {
    if (await outcome.attempt(() => save("panel.guide", "off"))) location.hash = "#bindings";
  }, "primary");
  return [
    step(1, "microphone", t("Test your microphone"), (tick) => [microphoneRow(() => tick(true))]),
    step(2, "model", t("Get the speech model"), modelStep),
    step(3, "agents", t("Connect your agents"), agentRows),
    step(4, "hotkey", t("Try the talk key"), hotkeyStep),
    card("", autostartRow()),
    outcome.element,
    el("footer", {}, finish),
  ];
}
