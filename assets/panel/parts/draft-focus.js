// Says when the editor's draft is not the focused one, and leads to that.

import { ask, current } from "../lib/connection.js";
import { el, icon } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { button } from "../lib/widgets.js";

/** @import { Editor } from "../editor/editor.js" */
/** @import { Outcome } from "../lib/widgets.js" */

/**
 * @param {Editor} editor
 * @param {HTMLTextAreaElement} field
 * @param {Outcome} outcome
 * @param {(carried: string) => void} openFocused
 * @returns {{element: HTMLElement, review: () => void}}
 */
export function focusBanner(editor, field, outcome, openFocused) {
  const saved = async () => {
    await editor.save();
    const atRisk = editor.unsaved && (editor.state !== null || field.value.trim() !== "");
    if (atRisk) outcome.say("attention", t("Your text is not saved yet, so this draft stays open."));
    return !atRisk;
  };
  const open = button(t("Open the focused draft"), async () => (await saved()) && openFocused(""));
  const move = button(t("Move this text there"), async () => {
    const session = editor.state?.session;
    if (!session) openFocused(field.value);
    else if ((await saved()) && (await outcome.attempt(() => ask({ op: "draft.take", id: session.id })))) openFocused("");
  }, "primary");
  const explanation = el("p");
  const element = el("div", { className: "banner info elsewhere", role: "status" }, icon("info"), explanation, open, move);
  return {
    element,
    review() {
      const { state } = editor;
      const exited = !state || state.session?.gone === true;
      const focused = current().session?.name ?? t("No agent");
      const sentence = exited
        ? t("This session has exited. The focus is now on: %s.", focused)
        : t("The focus is now on %s, and what you say goes there. You are still editing the draft above.", focused);
      if (explanation.textContent !== sentence) explanation.textContent = sentence;
      element.hidden = editor.focused;
      move.hidden = !exited || field.value.trim() === "";
      open.hidden = !state && editor.unsaved && !move.hidden;
    },
  };
}
