// Checks a remote, and does each thing that it lacks once the user has seen it and agreed.

import { ask } from "../lib/connection.js";
import { el } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { confirmed } from "../lib/widgets.js";

/** @import { Preparation } from "../lib/types.js" */
/** @import { Outcome } from "../lib/widgets.js" */

/**
 * @param {string} name
 * @param {Preparation} asked
 * @returns {Promise<boolean>}
 */
function agrees(name, { step, question = "", lines = [] }) {
  const no = t("Not now");
  return step === "install"
    ? confirmed({ title: t("Install the bridge on %s?", name), yes: t("Install"), no }, ...[...lines, question].map((line) => el("p", {}, line)))
    : confirmed({ title: question, yes: t("Make the changes"), no }, transcript(lines));
}

/**
 * @param {string[]} lines Some are the far side's own.
 * @returns {HTMLElement}
 */
const transcript = (lines) => el("pre", { tabIndex: 0 }, lines.join("\n"));

/**
 * @param {string} name
 * @param {string} line The remote's command.
 * @param {Outcome} outcome
 * @returns {Promise<boolean>} Whether the remote is saved, and nothing has failed.
 */
export async function prepareRemote(name, line, outcome) {
  const waits = { "": t("Checking %s…", name), install: t("Installing the bridge on %s…", name), setup: t("Setting up the agents on %s…", name) };
  /** @type {keyof typeof waits} */
  let approved = "";
  for (;;) {
    /** @type {Preparation} */
    let found = {};
    const answered = await outcome.cancellable(waits[approved], el("span"), async (signal) => {
      found = (await ask({ op: "remote.prepare", remote: { name }, text: line, id: approved }, { signal })).preparation ?? {};
    });
    if (!answered) return false;
    const { step, failure, lines = [] } = found;
    if (!step) {
      if (failure) outcome.say("error", failure.text, failure.code);
      else outcome.say("success", t("The bridge on %s answers.", name));
      if (lines.length > 0) outcome.element.append(transcript(lines));
      return !failure;
    }
    if (!(await agrees(name, found))) {
      outcome.say("attention", step === "install" ? t("Nothing was changed on %s.", name) : t("The agents on %s are not set up. “Check and set up” does that.", name));
      return step === "setup";
    }
    approved = step;
  }
}
