// The other machines and containers whose agents Earshot reaches, and adding one.

import { ask, current, watch } from "../lib/connection.js";
import { el } from "../lib/dom.js";
import { language, t } from "../lib/i18n.js";
import { banner, button, card, confirmed, empty, Outcome, row, tag } from "../lib/widgets.js";
import { prepareRemote } from "../parts/remote-steps.js";

/** @import { Remote, Tone } from "../lib/types.js" */

/** @type {Record<Remote["state"], [label: string, tone: Tone]>} */
const states = { connecting: [t("connecting"), "info"], connected: [t("connected"), "success"], offline: [t("offline"), "error"] };

/** One remote. It is updated in place, so that it keeps the keyboard's focus and a check that is under way. */
class RemoteRow {
  #outcome = new Outcome();
  #state = el("span", { role: "status" });
  #line = el("code");
  #trouble = el("div");
  #retried = el("p", { className: "hint", role: "status", hidden: true });
  #retry = button(t("Try again"), () => this.#tryAgain());
  #remove = button(t("Remove"), () => this.#forget(), "quiet");
  #prepare = button(t("Check and set up"), () => this.#check());
  #shown = "";

  /** @param {Remote} remote */
  constructor(remote) {
    this.remote = remote;
    const actions = [this.#remove, this.#prepare, this.#retry];
    for (const action of actions) action.ariaLabel = `${action.textContent} ${remote.name}`;
    const words = el("div", { className: "words" }, el("strong", {}, remote.name, this.#state), el("p", { className: "hint" }, this.#line));
    this.element = el("div", { className: "row remote", role: "group", ariaLabel: remote.name },
      words, el("div", { className: "controls" }, ...actions), this.#trouble, this.#retried, this.#outcome.element);
    this.element.dataset.remote = remote.name;
  }

  /** @param {Remote} remote */
  show(remote) {
    if (JSON.stringify(remote) === this.#shown) return; // or a screen reader would say its trouble again
    this.#shown = JSON.stringify(remote);
    this.remote = remote;
    const { line, state, trouble } = remote;
    this.#state.replaceChildren(tag(...states[state]));
    this.#line.textContent = line;
    if (state === "offline" ? !this.#outcome.failed : this.#outcome.failed) this.#outcome.forget(); // it would say the opposite
    if (state !== "offline" && document.activeElement === this.#retry) this.#prepare.focus();
    this.#retry.hidden = state !== "offline";
    this.#retried.hidden = true;
    this.#trouble.replaceChildren(...(trouble ? [banner(state === "offline" ? "error" : "attention", trouble.text, trouble.code)] : []));
  }

  /** A try that fails as the last one did changes nothing on the page, so the row says that it was made. */
  async #tryAgain() {
    if (!(await this.#outcome.attempt(() => ask({ op: "remote.connect", id: this.remote.name })))) return;
    this.#retried.hidden = this.remote.state !== "offline";
    this.#retried.textContent = t("Tried again at %s.", new Date().toLocaleTimeString(language));
  }

  async #check() {
    // A check ends by saving the remote, which would undo its removal.
    this.#remove.ariaDisabled = this.#retry.ariaDisabled = "true";
    await prepareRemote(this.remote.name, this.remote.line, this.#outcome);
    this.#remove.ariaDisabled = this.#retry.ariaDisabled = null;
  }

  async #forget() {
    const { name } = this.remote;
    const explanation = el("p", {}, t("Its sessions leave Earshot. Its agents keep running, and the bridge stays installed there."));
    if (await confirmed({ title: t("Remove %s?", name), yes: t("Remove"), look: "danger" }, explanation)) {
      await this.#outcome.attempt(() => ask({ op: "remote.remove", id: name }));
    }
  }
}

/** @returns {HTMLElement} */
function remoteList() {
  const rows = el("div", { className: "rows" });
  const none = el("div", { className: "row" }, empty(t("You have added no remote yet.")));
  /** @type {Map<string, RemoteRow>} */
  let shown = new Map();
  watch(({ remotes }) => {
    const kept = new Map(remotes.map((remote) => [remote.name, shown.get(remote.name) ?? new RemoteRow(remote)]));
    for (const [name, gone] of shown) if (!kept.has(name)) gone.element.remove();
    remotes.forEach((remote, i) => {
      const each = /** @type {RemoteRow} */ (kept.get(remote.name));
      if (!each.element.parentNode) rows.insertBefore(each.element, rows.children[i] ?? null);
      each.show(remote);
    });
    shown = kept;
    none.hidden = remotes.length > 0;
  }, ({ remotes }) => remotes);
  return card(t("Your remotes"), rows, none);
}

/**
 * @param {string} name
 * @param {string} line
 * @returns {Promise<boolean>} False if the name is another command's, and the user wants to keep that.
 */
async function mayUseName(name, line) {
  const taken = current().remotes.find((remote) => remote.name === name.toLowerCase() && remote.line !== line);
  return !taken || confirmed({ title: t("Replace %s?", taken.name), yes: t("Replace") }, el("p", {}, t("Its command is now:")), el("pre", {}, taken.line));
}

/**
 * @param {Outcome} outcome
 * @returns {HTMLElement}
 */
function addForm(outcome) {
  const field = { type: "text", required: true, spellcheck: false, autocomplete: /** @type {const} */ ("off"), autocapitalize: "off" };
  const name = el("input", { ...field, name: "name", placeholder: "devbox" });
  const command = el("input", { ...field, name: "command", placeholder: "ssh devbox", className: "command" });
  const submit = el("button", { className: "primary" }, t("Check and add"));
  const form = el("form", { className: "rows" },
    row(t("Name"), t("Its sessions are shown and called by this name."), [name]),
    row(t("Command line"), t("What runs a program there without asking for a password: `ssh devbox`, `docker exec -i app` or `wsl`."), [command]),
    el("div", { className: "row" }, empty(t("Earshot runs it on this computer, and asks before it installs or changes anything there.")), submit, outcome.element));
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (submit.ariaBusy) return;
    submit.ariaBusy = "true";
    name.readOnly = command.readOnly = true;
    const [called, line] = [name.value.trim(), command.value.trim()];
    if ((await mayUseName(called, line)) && (await prepareRemote(called, line, outcome))) form.reset();
    name.readOnly = command.readOnly = false;
    submit.ariaBusy = null;
  };
  return card(t("Add a remote"), form);
}

/** @returns {HTMLElement[]} */
export function remotesScreen() {
  const [list, added] = [remoteList(), new Outcome()];
  // What the form said of a remote may not hold once that is checked or removed.
  list.addEventListener("click", ({ target }) => target instanceof HTMLButtonElement && added.forget());
  return [list, addForm(added)];
}
