// The coding agents on this computer, and connecting them.

import { el } from "../lib/dom.js";
import { ask } from "../lib/link.js";
import { banner, button, confirmed, empty, loader, Outcome, row, tag } from "../lib/widgets.js";
import { t } from "../lib/words.js";

/** @import { Agent } from "../lib/types.js" */

/**
 * @param {Agent} agent
 * @param {() => Promise<void>} reload
 * @returns {HTMLElement}
 */
function agentRow({ program, name, needs_wrapper: needsWrapper, pending, failure }, reload) {
  const outcome = new Outcome();
  const connect = async () => {
    const question = { title: t("agents.connectTitle", name), yes: t("agents.change") };
    if (!(await confirmed(question, el("p", {}, t("agents.connectText")), el("pre", {}, (pending ?? []).join("\n"))))) return;
    if (await outcome.attempt(() => ask({ op: "agents.setup", id: program }))) await reload();
  };
  const state = failure ? button(t("action.retry"), reload) : pending ? button(t("agents.connect"), connect, "primary") : tag(t("agents.ready"), "success");
  return row(name, needsWrapper ? t("agents.typedInto", program) : t("agents.direct"), [state],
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
    if (agents.length === 0) rows.append(el("div", { className: "row" }, empty(t("agents.none")), button(t("agents.look"), list.reload)));
    onKnown(agents.length > 0 && agents.every((agent) => !agent.pending && !agent.failure));
  });
  return [list.element, rows];
}
