// What is happening to a draft: its send, the speech of the moment, and spoken words that are not in it.

import { current, watch } from "../lib/connection.js";
import { el } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { banner, button } from "../lib/widgets.js";

/** @import { Editor } from "../editor/editor.js" */
/** @import { Outcome } from "../lib/widgets.js" */

const sendStates = {
  asking: t("Send this?"),
  waiting: t("Waiting for your last words before sending"),
  countdown: t("Sending in a moment"),
  queued: t("Queued until the agent is free"),
  delivering: t("Sending…"),
};
const speakerNames = { user: t("You"), assistant: t("Voice model") };

/**
 * @param {Editor} editor
 * @param {Outcome} outcome
 * @param {AbortSignal} closed
 * @returns {HTMLElement}
 */
export function draftActivity(editor, outcome, closed) {
  /**
   * @template T
   * @param {HTMLElement} element
   * @param {() => T} pick
   * @param {(picked: T) => (HTMLElement | false)[]} draw
   */
  const live = (element, pick, draw) => {
    watch(() => element.replaceChildren(...draw(pick()).filter((child) => child !== false)), pick, closed);
    return element;
  };
  // Speech always belongs to the focused session.
  const transcript = () => (editor.focused ? current().transcript : { user: "", assistant: "", command: "" });

  const sending = live(el("div", { className: "sending", role: "status" }), () => editor.state?.send ?? null, (send) => {
    if (!send) return [];
    const cancel = send.state !== "delivering" && button(t("Cancel"), () => outcome.attempt(() => editor.ask("draft.cancel")));
    return [
      send.unconfirmed === true && banner("attention", t("This text may already have reached the agent. Look there before you send it again.")),
      send.state !== "idle" && banner("info", sendStates[send.state], "", cancel),
      send.state !== "idle" && el("blockquote", {}, send.text ?? ""),
    ];
  });

  const unused = live(el("div", { className: "unused", role: "status" }), () => [editor.state?.draft.waiting, transcript().command], ([waiting, command]) => {
    if (!waiting && !command) return [];
    const keep = button(t("Add to the draft"), () => editor.save().then(() => outcome.attempt(() => editor.ask("draft.keep"))));
    const words = [waiting, command].filter(Boolean).join("\n");
    return [banner("info", waiting ? t("You said this, and it is not in the draft yet.") : t("This was taken as a command."), "", keep), el("blockquote", {}, words)];
  });

  const heard = () => {
    const { user, assistant } = transcript();
    return { user: user === editor.state?.draft.waiting ? "" : user, assistant };
  };
  const speech = live(el("dl", { className: "speech" }), heard, (said) => {
    const speakers = /** @type {const} */ (["user", "assistant"]).filter((speaker) => said[speaker]);
    return speakers.flatMap((speaker) => [el("dt", {}, speakerNames[speaker]), el("dd", {}, said[speaker])]);
  });
  return el("div", { className: "activity" }, sending, unused, speech);
}
