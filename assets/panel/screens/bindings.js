// Who hears the user: the list of bindings, and the switch for cloud calls.

import { el } from "../lib/dom.js";
import { ask, watch } from "../lib/link.js";
import { switchRow } from "../lib/settings.js";
import { banner, button, card, confirmed, empty, loader, Outcome, tag } from "../lib/widgets.js";
import { t } from "../lib/words.js";
import { editBinding } from "../parts/binding-form.js";

/** @import { Binding } from "../lib/types.js" */

/** One binding. It is updated in place, so that it keeps the keyboard's focus and its test's result. */
class BindingRow {
  #outcome = new Outcome();
  #radio = el("input", { type: "radio", name: "binding" });
  #summary = el("span", { className: "hint" });
  #inUse = tag(t("bindings.inUse"), "info");

  /**
   * @param {Binding} binding
   * @param {() => Promise<void>} reload
   */
  constructor(binding, reload) {
    this.binding = binding;
    const { name } = binding;
    this.#radio.onchange = async () => (await this.#outcome.attempt(() => ask({ op: "binding.use", id: name }))) || reload();
    const actions = [button(t("action.test"), () => this.#test())];
    if (name !== "local") {
      actions.unshift(button(t("action.remove"), () => this.#remove(), "quiet"), button(t("action.edit"), () => editBinding(this.binding), "quiet"));
    }
    for (const action of actions) action.ariaLabel = `${action.textContent} ${name}`;
    const words = el("span", { className: "words" }, el("strong", {}, name, this.#inUse), this.#summary);
    this.element = el("div", { className: "row binding" }, el("label", {}, this.#radio, words), el("div", { className: "controls" }, ...actions), this.#outcome.element);
    this.element.dataset.binding = name;
  }

  /** @param {Binding} binding */
  show(binding) {
    const { provider, model, voice, profile, transport, endpoint, key_env: variable, active } = binding;
    if (JSON.stringify({ ...this.binding, active }) !== JSON.stringify(binding)) this.#outcome.clear();
    this.binding = binding;
    this.#radio.checked = active;
    this.#inUse.hidden = !active;
    const parts = [t(`provider.${provider}`), model, voice, profile, transport, endpoint, variable && `$${variable}`];
    this.#summary.textContent = binding.name === "local" ? t("bindings.builtIn") : parts.filter(Boolean).join(" · ");
  }

  async #test() {
    const began = performance.now();
    const works = await this.#outcome.cancellable(t("bindings.testing"), el("span"),
      (signal) => ask({ op: "binding.test", id: this.binding.name }, { signal }), () => this.#test());
    const took = Math.round(performance.now() - began);
    if (works) this.#outcome.say("success", t(this.binding.provider === "local" ? "bindings.localWorks" : "bindings.works", took));
  }

  async #remove() {
    const { name } = this.binding;
    if (await confirmed({ title: t("bindings.removeTitle", name), yes: t("action.remove"), look: "danger" }, el("p", {}, t("bindings.removeText")))) {
      await this.#outcome.attempt(() => ask({ op: "binding.remove", id: name }));
    }
  }
}

/** @returns {HTMLElement[]} */
export function bindingsScreen() {
  const rows = el("div", { className: "rows", role: "radiogroup", ariaLabel: t("bindings.list") });
  const none = empty(t("bindings.none"));
  none.hidden = true;
  /** @type {Map<string, BindingRow>} */
  let shown = new Map();
  const list = loader(() => ask({ op: "binding.list" }), ({ bindings = [] }) => {
    const kept = new Map(bindings.map((binding) => [binding.name, shown.get(binding.name) ?? new BindingRow(binding, list.reload)]));
    for (const [name, row] of shown) if (!kept.has(name)) row.element.remove();
    bindings.forEach((binding, i) => {
      const row = /** @type {BindingRow} */ (kept.get(binding.name));
      if (!row.element.parentNode) rows.insertBefore(row.element, rows.children[i] ?? null);
      row.show(binding);
    });
    shown = kept;
    none.hidden = bindings.length > 1;
  });
  watch(list.reload, ({ bindings }) => bindings);

  const blocked = banner("attention", t("bindings.blocked"));
  watch(({ live, bindings }) => (blocked.hidden = live || !bindings.some(({ active, provider }) => active && provider !== "local")));
  const mayTurnOn = () => confirmed({ title: t("live.title"), yes: t("live.allow") }, el("p", {}, t("live.warning")), el("p", {}, t("live.calm")));
  const live = switchRow("live", { mayTurnOn });
  live.append(blocked);

  const add = el("div", { className: "row" }, none, button(t("bindings.add"), () => editBinding(), "primary"));
  return [card(t("bindings.list"), list.element, rows, add), card(t("bindings.cloud"), live, switchRow("share_context"))];
}
