// A setting that is a list: a field, and below it the entries as Earshot understood them.

import { el } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { bindField, entries, follow, settingRow } from "../lib/settings.js";
import { Outcome } from "../lib/widgets.js";

/**
 * @param {string} key
 * @param {string} label
 * @param {string} hint
 * @param {string} placeholder
 * @returns {HTMLElement}
 */
export function listRow(key, label, hint, placeholder) {
  const input = el("textarea", { placeholder, spellcheck: false, rows: 2 });
  const outcome = new Outcome();
  const understood = el("ul", { className: "entries", ariaLabel: t("Saved entries") });
  bindField(key, input, outcome);
  follow(key, () => {
    understood.replaceChildren(...entries(key).map((entry) => el("li", { dir: "auto" }, entry)));
    understood.hidden = entries(key).length === 0;
  });
  return settingRow(key, label, hint, [input], understood, outcome.element);
}
