// The draft editor, and what is happening to the draft.

import { Editor } from "../editor/editor.js";
import { el, guardLeaving, icon } from "../lib/dom.js";
import { ask, current, watch } from "../lib/link.js";
import { banner, button, Outcome, tag } from "../lib/widgets.js";
import { t } from "../lib/words.js";

const draftLimit = 24000;
/** Characters that would reach the agent unseen. Joiners and the emoji selectors are ordinary parts of text. */
const invisible = /(?![\t\n\u200c\u200d\ufe0e\ufe0f])[\p{Cc}\p{Cf}\p{Variation_Selector}]/gu;

/**
 * @param {Editor} editor
 * @param {HTMLTextAreaElement} field
 * @returns {{element: HTMLElement, review: () => void}}
 */
function clashCard(editor, field) {
  const explanation = el("p");
  const theirs = el("blockquote", { tabIndex: 0 });
  const choices = /** @type {const} */ (["theirs", "mine", "both"]).map((keep) => button(t(`draft.keep.${keep}`), () => {
    editor.settle(keep);
    field.focus();
  }, keep === "both" ? "primary" : ""));
  const element = el("div", { className: "clash", role: "alert" }, el("div", { className: "banner attention" }, icon("attention"), explanation),
    theirs, el("footer", {}, ...choices));
  return {
    element,
    review() {
      element.hidden = editor.clash === null;
      const sentence = t(editor.moved ? "draft.moved" : "draft.clash");
      if (explanation.textContent !== sentence) explanation.textContent = sentence;
      if (theirs.textContent !== editor.clash?.text) theirs.textContent = editor.clash?.text ?? "";
    },
  };
}

/**
 * @param {Outcome} outcome
 * @returns {HTMLElement} A send that is under way, and what is being said.
 */
function activity(outcome) {
  const sending = el("div", { className: "sending", role: "status" });
  watch(({ send: { state, text = "" } }) => {
    if (state === "idle") return sending.replaceChildren();
    const cancel = state !== "delivering" && button(t("action.cancel"), () => outcome.attempt(() => ask({ op: "draft.cancel" })));
    sending.replaceChildren(banner("info", t(`draft.${state}`), "", cancel), el("blockquote", {}, text));
  }, ({ send }) => send);
  const speech = el("dl", { className: "speech" });
  watch(({ transcript }) => {
    const speakers = /** @type {const} */ (["user", "assistant"]).filter((speaker) => transcript[speaker]);
    speech.replaceChildren(...speakers.flatMap((speaker) => [el("dt", {}, t(`draft.${speaker}`)), el("dd", {}, transcript[speaker])]));
  }, ({ transcript }) => transcript);
  return el("div", { className: "activity" }, sending, speech);
}

/** @returns {HTMLElement[]} */
export function draftScreen() {
  const field = el("textarea", { id: "draft-text", ariaLabel: t("draft.title"), placeholder: t("draft.placeholder"), spellcheck: false, autocomplete: "off" });
  const editor = new Editor(field, review);
  const clash = clashCard(editor, field);
  const outcome = new Outcome();
  const trouble = new Outcome();
  const state = el("span", { className: "hint", id: "draft-state" });
  const target = el("p", { className: "target" });
  guardLeaving(() => editor.unsaved);

  // A press takes the focus from the field, which may end a composition and let a newer revision in before the click.
  /** @type {string | null} */
  let seenAtPress = null;
  const send = button("", () => outcome.attempt(() => editor.send(seenAtPress ?? field.value)), "primary");
  send.id = "draft-send";
  send.onpointerdown = () => (seenAtPress = field.value);
  send.onpointerleave = (event) => event.pointerType === "mouse" && (seenAtPress = null);
  send.addEventListener("click", () => (seenAtPress = null));
  field.onkeydown = (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || event.isComposing) return;
    event.preventDefault();
    send.click();
  };
  field.addEventListener("input", () => outcome.clear());

  /** @param {string} text */
  const type = (text) => {
    field.value = text;
    field.dispatchEvent(new Event("input"));
    field.focus();
  };
  const clear = button(t("draft.clear"), () => editor.save().then(() => type("")), "quiet");
  const undo = button(t("draft.undo"), () => editor.save().then(() => outcome.attempt(() => ask({ op: "draft.undo" }))), "quiet");
  const unseen = banner("attention", t("draft.invisible"), "", button(t("action.remove"), () => type(field.value.replace(invisible, ""))));

  /** @type {unknown} */
  let shownFailure = null;
  function review() {
    const length = [...field.value].length;
    state.textContent = `${t(editor.unsaved ? "draft.unsaved" : "draft.saved")} · ${length.toLocaleString()} / ${draftLimit.toLocaleString()}`;
    send.ariaDisabled = String(editor.clash !== null || field.value.trim() === "");
    clear.ariaDisabled = undo.ariaDisabled = String(editor.clash !== null);
    unseen.hidden = field.value.search(invisible) < 0;
    clash.review();
    if (editor.failure === shownFailure) return;
    if (editor.failure) trouble.say("error", editor.failure.message, editor.failure.code);
    else trouble.clear();
    shownFailure = editor.failure;
  }

  watch(({ session }) => {
    const copies = !session || session.copy_only;
    send.textContent = t(copies ? "draft.copy" : "draft.send");
    target.replaceChildren(el("span", { className: "hint" }, t("draft.to")), el("bdi", {}, session?.name ?? t("draft.noAgent")));
    if (session?.gone) target.append(tag(t("draft.gone"), "error"));
    else if (copies) target.append(tag(t("draft.copyOnly"), "attention"));
  }, ({ session }) => session);
  const noticeBefore = current().notice?.serial;
  watch(({ notice }) => {
    if (!notice) outcome.clear();
    else if (notice.serial !== noticeBefore && field.checkVisibility() && notice.code !== "DRAFT_TOO_LONG") {
      outcome.say(notice.tone, notice.text, notice.tone === "error" ? notice.code : "");
    }
  }, ({ notice }) => notice);

  const sheet = el("div", { className: "card sheet" }, target, field, el("footer", {}, state, clear, undo, send));
  return [sheet, clash.element, unseen, trouble.element, outcome.element, activity(outcome)];
}
