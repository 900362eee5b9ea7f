// A setting that is a list: a field, and below it the entries as Earshot understood them.

import { el } from "../lib/dom.js";
import { entries, follow, settingRow, tie } from "../lib/settings.js";
import { Outcome } from "../lib/widgets.js";
import { t } from "../lib/words.js";

/**
 * @param {import("../lib/settings.js").Key} key
 * @param {string} placeholder
 * @returns {HTMLElement}
 */
export function listRow(key, placeholder) {
  const input = el("textarea", { placeholder, spellcheck: false, rows: 2 });
  const outcome = new Outcome();
  const understood = el("ul", { className: "entries", ariaLabel: t("speech.entries") });
  tie(key, input, outcome);
  follow(key, () => {
    understood.replaceChildren(...entries(key).map((entry) => el("li", { dir: "auto" }, entry)));
    understood.hidden = entries(key).length === 0;
  });
  return settingRow(key, [input], understood, outcome.element);
}
