// The languages that the user speaks: any number of them, or none for all.

import { el } from "../lib/dom.js";
import { language, t } from "../lib/i18n.js";
import { follow, save, setting, settingRow } from "../lib/settings.js";
import { button, Outcome } from "../lib/widgets.js";

// Parakeet's, and the most spoken of Whisper's. The command line takes any other.
const offered = "ar bg cs da de el en es et fi fr he hi hr hu id it ja ko lt lv mt nl no pl pt ro ru sk sl sv th tr uk vi zh-Hans zh-Hant".split(" ");
const names = new Intl.DisplayNames(language, { type: "language" });

/** @param {string} code */
const nameOf = (code) => names.of(code) ?? code;

/** @returns {string[]} */
const chosen = () => (setting("language") === "auto" ? [] : setting("language").split(", "));

/** @returns {HTMLElement} */
export function languagesRow() {
  const outcome = new Outcome();
  const select = el("select");
  const list = el("ul", { className: "entries", ariaLabel: t("Spoken languages") });
  let saving = Promise.resolve(true);
  /** @param {(codes: string[]) => string[]} edit Runs after earlier edits are saved, so that it undoes none of them. */
  const change = (edit) => (saving = saving.then(() => outcome.attempt(() => save("language", edit(chosen()).join(", ")))));

  // Choosing does not add, because arrow keys and typing choose each language that they pass.
  const add = button(t("Add"), async () => {
    const code = select.value;
    // One script of Chinese takes the other's place.
    if (code) await change((codes) => [...codes.filter((other) => other.slice(0, 2) !== code.slice(0, 2)), code]);
  });
  select.onchange = () => (add.ariaDisabled = String(select.value === ""));
  follow("language", () => {
    const rest = offered.filter((code) => !chosen().includes(code)).sort((a, b) => nameOf(a).localeCompare(nameOf(b), language));
    select.replaceChildren(new Option(chosen().length ? t("Another language…") : t("Any: detect it"), ""), ...rest.map((code) => new Option(nameOf(code), code)));
    add.ariaDisabled = "true";
    list.replaceChildren(...chosen().map((code) => {
      const remove = button("×", () => change((codes) => codes.filter((other) => other !== code)), "quiet");
      remove.ariaLabel = `${t("Remove")} ${nameOf(code)}`;
      return el("li", {}, nameOf(code), remove);
    }));
    list.hidden = chosen().length === 0;
  });
  return settingRow("language", t("Spoken languages"), t("Naming yours is faster and surer than detecting among all."), [select, add], list, outcome.element);
}
