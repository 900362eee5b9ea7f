// The first-run guide. A step is ticked only by what Earshot has seen to work.

import { ask, watch, watchLevel } from "../lib/connection.js";
import { el, icon, prose } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { follow, save, setting } from "../lib/settings.js";
import { banner, button, card, levelMeter, Outcome } from "../lib/widgets.js";
import { agentRows } from "../parts/agents.js";
import { autostartRow } from "../parts/autostart.js";
import { microphoneRow } from "../parts/devices.js";
import { speechModelRow } from "../parts/models.js";

/** @typedef {(done: boolean) => void} Tick */

const modelChanges = new EventTarget();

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
  /** The installed model that the tick or the error is about. */
  let checked = "";
  let checking = Promise.resolve();
  const check = async () => {
    const model = checked;
    const works = model !== "" && await outcome.attempt(async () => {
      outcome.wait(t("Starting the recogniser…"));
      await ask({ op: "binding.test", id: "local" });
    }, check);
    if (works || model !== checked) outcome.clear();
    tick(works && model === checked);
  };
  const row = speechModelRow((installed) => {
    const model = installed ? setting("speech.model") : "";
    if (model === checked) return;
    checked = model;
    tick(false);
    outcome.clear();
    checking = checking.then(check);
    modelChanges.dispatchEvent(new Event("change"));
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

  /** @type {{revision: number, said: string, words: string} | null} How things stood when the key went down, and what came since. */
  let hold = null;
  watch(({ call, draft, transcript }) => {
    const holding = call.mode === "hold" && (call.listening || call.transcribing);
    if (holding && !hold) {
      hold = { revision: draft.revision, said: transcript.user, words: "" };
      failures.replaceChildren();
    }
    if (!hold) return; // text that comes between holds was typed
    if (draft.revision !== hold.revision) hold.words = draft.text;
    else if (transcript.user !== hold.said) hold.words = transcript.user || hold.words;
    heard.textContent = hold.words || heard.textContent;
    if (holding) return;
    if (hold.words) tick(true);
    hold = null;
  });
  watch(() => {
    tick(false);
    heard.textContent = "";
  }, ({ hotkeys }) => hotkeys.talk);

  // An error goes once anything that could have caused it has changed.
  const forget = () => failures.replaceChildren();
  watch(forget, ({ live, bindings }) => [live, bindings]);
  follow("audio.input", forget);
  modelChanges.addEventListener("change", forget);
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
    step(1, "microphone", t("Test your microphone"), (tick) => [microphoneRow(tick)]),
    step(2, "model", t("Get the speech model"), modelStep),
    step(3, "agents", t("Connect your agents"), agentRows),
    step(4, "hotkey", t("Try the talk key"), hotkeyStep),
    card("", autostartRow()),
    outcome.element,
    el("footer", {}, finish),
  ];
}
