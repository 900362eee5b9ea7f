// The coding agents on this computer, and connecting them.

import { ask } from "../lib/connection.js";
import { el } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { banner, button, confirmed, empty, loader, Outcome, row, tag } from "../lib/widgets.js";

/** @import { Agent } from "../lib/types.js" */

/**
 * @param {Agent} agent
 * @param {() => Promise<void>} reload
 * @returns {HTMLElement}
 */
function agentRow({ program, name, needs_wrapper: needsWrapper, pending, failure }, reload) {
  const outcome = new Outcome();
  const connect = async () => {
    const question = { title: t("Connect %s?", name), yes: t("Make the changes") };
    const explanation = el("p", {}, t("Earshot will make these changes. They take effect when you next start the agent."));
    if (!(await confirmed(question, explanation, el("pre", {}, (pending ?? []).join("\n"))))) return;
    if (await outcome.attempt(() => ask({ op: "agents.setup", id: program }))) await reload();
  };
  const state = failure ? button(t("Try again"), reload) : pending ? button(t("Connect…"), connect, "primary") : tag(t("Ready"), "success");
  return row(name, needsWrapper ? t("Start it in tmux, or with `earshot run -- %s`.", program) : t("Start it as you always do."), [state],
    failure !== null && banner("error", failure.text, failure.code), outcome.element);
}

/**
 * @param {(allReady: boolean) => void} onKnown
 * @returns {HTMLElement[]}
 */
export function agentRows(onKnown) {
  const rows = el("div", { className: "rows" });
  const list = loader(() => ask({ op: "agents.list" }), ({ agents = [] }) => {
    rows.replaceChildren(...agents.map((agent) => agentRow(agent, list.reload)));
    if (agents.length === 0) {
      const none = empty(t("No agent was found. Earshot looks for Claude Code, Codex, Gemini CLI and OpenCode. Without one, “send” copies to the clipboard."));
      rows.append(el("div", { className: "row" }, none, button(t("Look again"), list.reload)));
    }
    onKnown(agents.length > 0 && agents.every((agent) => !agent.pending && !agent.failure));
  });
  return [list.element, rows];
}
