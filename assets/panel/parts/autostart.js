// Starting at login, which the system keeps and Earshot's settings do not.

import { ask } from "../lib/connection.js";
import { el } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { loader, Outcome, row } from "../lib/widgets.js";

const changes = new EventTarget();

/** @returns {HTMLElement} */
export function autostartRow() {
  const input = el("input", { type: "checkbox", role: "switch", className: "autostart", disabled: true });
  const outcome = new Outcome();
  const status = loader(() => ask({ op: "autostart.status" }), ({ text }) => {
    input.checked = text === "on";
    input.disabled = false;
  });
  input.onchange = async () => {
    await outcome.attempt(() => ask({ op: input.checked ? "autostart.on" : "autostart.off" }));
    changes.dispatchEvent(new Event("change"));
  };
  changes.addEventListener("change", status.reload);
  addEventListener("focus", status.reload);
  return row(t("Start at login"), t("Earshot then waits in the tray."), [input], status.element, outcome.element);
}
