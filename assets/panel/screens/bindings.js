// Who hears the user: the list of bindings, and the switch for cloud calls.

import { ask, watch } from "../lib/connection.js";
import { el } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { providerLabel, providers } from "../lib/providers.js";
import { follow, setting, switchRow } from "../lib/settings.js";
import { banner, button, card, confirmed, empty, loader, Outcome, tag } from "../lib/widgets.js";
import { editBinding } from "../parts/binding-form.js";

/** @import { Binding } from "../lib/types.js" */

/**
 * @param {Binding} binding
 * @returns {boolean} Whether its calls need `live`.
 */
function isRemote({ provider, chat_endpoint: endpoint }) {
  const loopback = /^(\w+:\/\/)?(localhost|127(\.\d+){3}|\[::1\])(:\d*)?([/?#]|$)/i;
  return provider !== "local" || (!!endpoint && !loopback.test(endpoint));
}

/** One binding. It is updated in place, so that it keeps the keyboard's focus and its test's result. */
class BindingRow {
  #outcome = new Outcome();
  /** All that a test's result depends on. */
  #tested = "";
  #keyRevision = 0;
  #radio = el("input", { type: "radio", name: "binding" });
  #summary = el("span", { className: "hint" });
  #inUse = tag(t("in use"), "info");

  /**
   * @param {Binding} binding
   * @param {() => Promise<void>} reload
   * @param {(warning: string) => void} warn Says what is left to say of a change. The row may be gone by then.
   */
  constructor(binding, reload, warn) {
    this.binding = binding;
    this.warn = warn;
    /** @param {string} warning */
    const saved = (warning) => {
      warn(warning);
      return reload();
    };
    const { name } = binding;
    this.#radio.onchange = async () => (await this.#outcome.attempt(() => ask({ op: "binding.use", id: name }))) || reload();
    const actions = [button(t("Test"), () => this.#test())];
    if (name !== "local") {
      actions.unshift(button(t("Remove"), () => this.#remove(), "quiet"), button(t("Edit"), () => editBinding(this.binding, saved), "quiet"));
    }
    for (const action of actions) action.ariaLabel = `${action.textContent} ${name}`;
    const words = el("span", { className: "words" }, el("strong", {}, name, this.#inUse), this.#summary);
    this.element = el("div", { className: "row binding" }, el("label", {}, this.#radio, words), el("div", { className: "controls" }, ...actions), this.#outcome.element);
    this.element.dataset.binding = name;
  }

  /**
   * @param {Binding} binding
   * @param {number} [keyRevision]
   */
  show(binding, keyRevision = this.#keyRevision) {
    const { provider, model, voice, profile, transport, endpoint, key_env: variable, active } = binding;
    const tested = JSON.stringify([{ ...binding, active: false }, keyRevision, provider === "local" && setting("speech.model")]);
    if (tested !== this.#tested) this.#outcome.forget();
    this.#tested = tested;
    this.#keyRevision = keyRevision;
    this.binding = binding;
    this.#radio.checked = active;
    this.#inUse.hidden = !active;
    const parts = [providerLabel(provider), model, voice, profile, transport, endpoint, binding.chat_model, binding.chat_endpoint, variable && `$${variable}`];
    if (binding.chat_endpoint && isRemote(binding)) parts.push(t("Your words leave this computer as text."));
    this.#summary.textContent = binding.name === "local" ? t("Dictation on this computer. No account, and no audio leaves it.") : parts.filter(Boolean).join(" · ");
  }

  async #test() {
    const tested = this.#tested;
    const began = performance.now();
    const works = await this.#outcome.cancellable(t("Connecting…"), el("span"),
      (signal) => ask({ op: "binding.test", id: this.binding.name }, { signal }), () => this.#test());
    const took = Math.round(performance.now() - began);
    if (tested !== this.#tested) return this.#outcome.clear();
    if (!works) return;
    this.#outcome.say("success", this.binding.provider === "local" && !this.binding.chat_endpoint
      ? t("It works: the recogniser was ready in %s ms.", took)
      : t("It works: the provider heard a test sentence and answered, in %s ms.", took));
  }

  async #remove() {
    const { name, provider, key_env: variable } = this.binding;
    const hasKey = !variable && (!!this.binding.chat_endpoint || providers.some((each) => each.name === provider && each.keyed));
    if (await confirmed({ title: t("Remove %s?", name), yes: t("Remove"), look: "danger" }, hasKey && el("p", {}, t("Its key is deleted from the keyring too.")))) {
      await this.#outcome.attempt(async () => this.warn((await ask({ op: "binding.remove", id: name })).text ?? ""));
    }
  }
}

/** @returns {HTMLElement[]} */
export function bindingsScreen() {
  const rows = el("div", { className: "rows", role: "radiogroup", ariaLabel: t("The next call uses") });
  const none = empty(t("You have added no binding yet. Add one to talk with a voice model."));
  none.hidden = true;
  /** @type {Map<string, BindingRow>} */
  let shown = new Map();
  const leftover = new Outcome();
  /** @param {string} warning */
  const warn = (warning) => (warning ? leftover.say("attention", warning) : leftover.clear());
  const list = loader(() => ask({ op: "binding.list" }), ({ bindings = [], key_revisions: keys = {} }) => {
    const kept = new Map(bindings.map((binding) => [binding.name, shown.get(binding.name) ?? new BindingRow(binding, list.reload, warn)]));
    for (const [name, row] of shown) if (!kept.has(name)) row.element.remove();
    bindings.forEach((binding, i) => {
      const row = /** @type {BindingRow} */ (kept.get(binding.name));
      if (!row.element.parentNode) rows.insertBefore(row.element, rows.children[i] ?? null);
      row.show(binding, Object.hasOwn(keys, binding.name) ? keys[binding.name] : 0);
    });
    shown = kept;
    none.hidden = bindings.length > 1;
  });
  watch(list.reload, ({ bindings }) => bindings);
  addEventListener("focus", list.reload); // a key that is changed on the command line changes no snapshot
  follow("speech.model", () => shown.forEach((row) => row.show(row.binding)));

  const blocked = banner("attention", t("The binding in use makes cloud calls, so it works only once these are allowed."));
  watch(({ live, bindings }) => (blocked.hidden = live || !bindings.some((binding) => binding.active && isRemote(binding))));
  const mayTurnOn = () => confirmed({ title: t("Allow cloud calls?"), yes: t("Allow") },
    el("p", {}, t("In a cloud call your audio and your draft go to the provider, which may charge for it.")),
    el("p", {}, t("Allowing them starts no call and opens no microphone.")));
  const live = switchRow("live", t("Allow cloud calls"), t("While this is off, no audio leaves this computer."), { mayTurnOn });
  live.append(blocked);

  const share = switchRow("share_context", t("Share the session’s recent messages"), t("The voice model then knows what you and the agent last said."));
  const add = el("div", { className: "row" }, none, button(t("Add a binding"), () => editBinding(), "primary"));
  return [card(t("The next call uses"), list.element, rows, leftover.element, add), card(t("Cloud"), live, share)];
}
