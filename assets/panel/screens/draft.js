// The draft editor. It stays with the draft that it opened on, until the user opens another.

import { Editor } from "../editor/editor.js";
import { el, guardLeaving } from "../lib/dom.js";
import { current, watch } from "../lib/link.js";
import { banner, button, Outcome, tag } from "../lib/widgets.js";
import { t } from "../lib/words.js";
import { draftActivity } from "../parts/draft-activity.js";
import { focusBanner } from "../parts/draft-focus.js";

const draftLimit = 24000;
/** Characters that would reach the agent unseen. Joiners and the emoji selectors are ordinary parts of text. */
const invisible = /(?![\t\n\u200c\u200d\ufe0e\ufe0f])[\p{Cc}\p{Cf}\p{Variation_Selector}]/gu;

/**
 * @param {Editor} editor
 * @param {HTMLTextAreaElement} field
 * @returns {{element: HTMLElement, review: () => void}}
 */
function clashCard(editor, field) {
  const theirs = el("blockquote", { tabIndex: 0 });
  const choices = /** @type {const} */ (["theirs", "mine", "both"]).map((keep) => button(t(`draft.keep.${keep}`), () => {
    editor.settle(keep);
    field.focus();
  }, keep === "both" ? "primary" : ""));
  const element = el("div", { className: "clash", role: "alert" }, banner("attention", t("draft.clash")), theirs, el("footer", {}, ...choices));
  return {
    element,
    review() {
      element.hidden = editor.clash === null;
      if (theirs.textContent !== editor.clash?.text) theirs.textContent = editor.clash?.text ?? "";
    },
  };
}

/** @returns {HTMLElement[]} */
export function draftScreen() {
  const holder = el("div", { className: "editor" });
  let closing = new AbortController();
  /** @param {string} carried */
  const openFocused = (carried) => {
    closing.abort();
    closing = new AbortController();
    holder.replaceChildren(...draftSheet(carried, openFocused, closing.signal));
    holder.querySelector("textarea")?.focus();
  };
  openFocused("");
  return [holder];
}

/**
 * Each draft gets controls of its own, so that nothing of another one's send can show in them.
 * @param {string} carried Typed text to add to the focused draft.
 * @param {(carried: string) => void} openFocused
 * @param {AbortSignal} closed
 * @returns {HTMLElement[]}
 */
function draftSheet(carried, openFocused, closed) {
  const field = el("textarea", { id: "draft-text", ariaLabel: t("draft.title"), placeholder: t("draft.placeholder"), spellcheck: false, autocomplete: "off" });
  const editor = new Editor(field, carried, review, closed);
  const clash = clashCard(editor, field);
  const outcome = new Outcome();
  const elsewhere = focusBanner(editor, field, outcome, openFocused);
  const trouble = new Outcome();
  const state = el("span", { className: "hint", id: "draft-state" });
  const target = el("p", { className: "target" });
  guardLeaving(() => !closed.aborted && editor.unsaved);

  // A press takes the focus from the field, which may end a composition and let a newer revision in before the click.
  /** @type {string | null} */
  let seenAtPress = null;
  const send = el("button", { type: "button", className: "primary", id: "draft-send" });
  // The button is never busy, so that Earshot can say why it refuses a send. A double click is still one press.
  send.onclick = ({ detail: clicks }) => {
    const seen = seenAtPress ?? field.value;
    seenAtPress = null;
    if (clicks <= 1 && send.ariaDisabled !== "true") outcome.attempt(() => editor.send(seen));
  };
  send.onkeydown = (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault();
  };
  send.onpointerdown = () => (seenAtPress = field.value);
  send.onpointerleave = (event) => event.pointerType === "mouse" && (seenAtPress = null);
  field.onkeydown = (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || event.isComposing) return;
    event.preventDefault();
    if (!event.repeat) send.click();
  };
  field.addEventListener("input", () => outcome.clear());

  /** @param {string} text */
  const type = (text) => {
    field.value = text;
    field.dispatchEvent(new Event("input"));
    field.focus();
  };
  const clear = button(t("draft.clear"), () => editor.save().then(() => type("")), "quiet");
  const undo = button(t("draft.undo"), () => editor.save().then(() => outcome.attempt(() => editor.ask("draft.undo"))), "quiet");
  const unseen = banner("attention", t("draft.invisible"), "", button(t("action.remove"), () => type(field.value.replace(invisible, ""))));

  /** @type {unknown} */
  let shownFailure = null;
  function review() {
    const length = [...field.value].length;
    state.textContent = `${t(editor.unsaved ? "draft.unsaved" : "draft.saved")} · ${length.toLocaleString()} / ${draftLimit.toLocaleString()}`;
    send.ariaDisabled = String(editor.clash !== null || field.value.trim() === "");
    clear.ariaDisabled = String(editor.clash !== null);
    undo.ariaDisabled = String(editor.clash !== null || !editor.state);
    unseen.hidden = field.value.search(invisible) < 0;
    clash.review();
    elsewhere.review();
    if (editor.failure === shownFailure) return;
    if (editor.failure) trouble.say("error", editor.failure.message, editor.failure.code);
    else trouble.clear();
    shownFailure = editor.failure;
  }

  /** @type {import("../lib/types.js").Session | null} Its name is still shown once it has gone. */
  let session = null;
  watch(() => {
    session = editor.state ? editor.state.session : session;
    const copies = !session || session.copy_only;
    send.textContent = t(copies ? "draft.copy" : "draft.send");
    target.replaceChildren(el("span", { className: "hint" }, t("draft.to")), el("bdi", {}, session?.name ?? t("draft.noAgent")));
    if (!editor.state || session?.gone) target.append(tag(t("draft.gone"), "error"));
    else if (copies) target.append(tag(t("draft.copyOnly"), "attention"));
    review();
  }, (snapshot) => [snapshot.draft.id, snapshot.session, editor.state?.session], closed);
  showNotices(editor, outcome, closed);

  const sheet = el("div", { className: "card sheet" }, target, field, el("footer", {}, state, clear, undo, send));
  // Whatever comes and goes is below the field, which therefore never moves under the pointer.
  return [sheet, elsewhere.element, clash.element, unseen, trouble.element, outcome.element, draftActivity(editor, outcome, closed)];
}

/**
 * Shows the notices about the editor's own session, and while that has focus, those about none.
 * @param {Editor} editor
 * @param {Outcome} outcome
 * @param {AbortSignal} closed
 */
function showNotices(editor, outcome, closed) {
  const before = current().notice?.serial;
  watch(({ notice }) => {
    if (!notice) return outcome.clear();
    const ours = notice.draft ? notice.draft === editor.id : editor.focused;
    if (ours && notice.serial !== before && outcome.element.checkVisibility() && notice.code !== "DRAFT_TOO_LONG") {
      outcome.say(notice.tone, notice.text, notice.tone === "error" ? notice.code : "");
    }
  }, ({ notice }) => notice, closed);
}
