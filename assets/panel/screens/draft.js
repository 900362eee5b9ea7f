// The draft editor. It stays with the draft that it opened on, until the user opens another.

import { Editor } from "../editor/editor.js";
import { current, watch } from "../lib/connection.js";
import { el, guardLeaving } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { banner, button, Outcome, tag } from "../lib/widgets.js";
import { draftActivity } from "../parts/draft-activity.js";
import { focusBanner } from "../parts/draft-focus.js";

const draftLimit = 24000;
/** Characters that would reach the agent unseen. Joiners and the emoji selectors are ordinary parts of text. */
const invisible = /(?!\t|\n|\u200c|\u200d|\ufe0e|\ufe0f)[\p{Cc}\p{Cf}\p{Variation_Selector}]/gu;

/**
 * @param {Editor} editor
 * @param {HTMLTextAreaElement} field
 * @returns {{element: HTMLElement, review: () => void}}
 */
function conflictCard(editor, field) {
  const theirs = el("blockquote", { tabIndex: 0 });
  const labels = { theirs: t("Discard mine"), mine: t("Keep mine"), both: t("Keep both") };
  const choices = /** @type {const} */ (["theirs", "mine", "both"]).map((keep) => button(labels[keep], () => {
    editor.resolveConflict(keep);
    field.focus();
  }, keep === "both" ? "primary" : ""));
  const warning = banner("attention", t("While you were typing, the draft changed in the same place. Your text is above, and the newer draft is below."));
  const element = el("div", { className: "conflict", role: "alert" }, warning, theirs, el("footer", {}, ...choices));
  return {
    element,
    review() {
      element.hidden = editor.conflict === null;
      if (theirs.textContent !== editor.conflict?.text) theirs.textContent = editor.conflict?.text ?? "";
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
  const field = el("textarea", { id: "draft-text", ariaLabel: t("Draft"), placeholder: t("What should the agent do?"), spellcheck: false, autocomplete: "off" });
  const editor = new Editor(field, carried, review, closed);
  const conflict = conflictCard(editor, field);
  const outcome = new Outcome();
  const elsewhere = focusBanner(editor, field, outcome, openFocused);
  const failures = new Outcome();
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
  send.onpointerleave = (event) => {
    if (event.pointerType === "mouse") seenAtPress = null;
  };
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
  const clear = button(t("Clear"), () => editor.save().then(() => type("")), "quiet");
  const undo = button(t("Undo"), () => editor.save().then(() => outcome.attempt(() => editor.ask("draft.undo"))), "quiet");
  const unseen = banner("attention", t("The draft holds characters that cannot be seen."), "", button(t("Remove"), () => type(field.value.replace(invisible, ""))));

  /** @type {unknown} */
  let shownFailure = null;
  function review() {
    const length = [...field.value].length;
    state.textContent = `${editor.unsaved ? t("Not saved yet") : t("Up to date")} · ${length.toLocaleString()} / ${draftLimit.toLocaleString()}`;
    send.ariaDisabled = String(editor.conflict !== null || field.value.trim() === "");
    clear.ariaDisabled = String(editor.conflict !== null);
    undo.ariaDisabled = String(editor.conflict !== null || !editor.state);
    unseen.hidden = field.value.search(invisible) < 0;
    conflict.review();
    elsewhere.review();
    if (editor.failure === shownFailure) return;
    if (editor.failure) failures.say("error", editor.failure.message, editor.failure.code);
    else failures.clear();
    shownFailure = editor.failure;
  }

  /** @type {import("../lib/types.js").Session | null} Its name is still shown once it has gone. */
  let session = null;
  watch(() => {
    session = editor.state ? editor.state.session : session;
    const copies = !session || session.copy_only;
    send.textContent = copies ? t("Copy") : t("Send");
    target.replaceChildren(el("span", { className: "hint" }, t("To")), el("bdi", {}, session?.name ?? t("No agent")));
    if (!editor.state || session?.gone) target.append(tag(t("exited"), "error"));
    else if (session?.offline) target.append(tag(t("offline"), "error"));
    else if (copies) target.append(tag(t("copy only"), "attention"));
    review();
  }, (snapshot) => [snapshot.draft.id, snapshot.session, editor.state?.session], closed);
  showNotices(editor, outcome, closed);

  const sheet = el("div", { className: "card sheet" }, target, field, el("footer", {}, state, clear, undo, send));
  // Whatever comes and goes is below the field, which therefore never moves under the pointer.
  return [sheet, elsewhere.element, conflict.element, unseen, failures.element, outcome.element, draftActivity(editor, outcome, closed)];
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
