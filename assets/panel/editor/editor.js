// Keeps a text field and one of Earshot's drafts in step, whichever session has focus.
//
// Typed text is saved on top of the revision that it was typed into, and Earshot refuses it if there is a newer one.
// A newer revision is merged into the field. Where that cannot be done, both texts are kept until the user chooses.

import { ask, current, Failure, watch } from "../lib/connection.js";
import { t } from "../lib/i18n.js";
import { SharedField } from "./field.js";
import { merge } from "./merge.js";

/** @import { Draft, Send, Session } from "../lib/types.js" */
/** @typedef {{revision: number, text: string}} Version */

/** Each save is a step of the draft's undo history and a message to the voice model, so it waits for a pause. */
const savePause = 300;

/**
 * @param {Draft} draft
 * @returns {Version} With line breaks as a text field has them.
 */
const versionOf = ({ revision, text }) => ({ revision, text: text.replace(/\r\n?/g, "\n") });

/** @param {...string} texts */
const paragraphs = (...texts) => texts.filter(Boolean).join("\n\n");

export class Editor {
  /** @type {Version | null} The newer draft that conflicts with the typed text. */
  conflict = null;
  /** @type {Failure | null} Why the typed text could not be saved. */
  failure = null;

  #field;
  #changed;
  #closed;
  /** The version that the field's text grew from. */
  #base;
  /** @type {Promise<void> | null} */
  #saving = null;
  #cancelling = false;
  #timer = 0;

  /**
   * Opens the focused draft.
   * @param {HTMLTextAreaElement} element
   * @param {string} carried Typed text to add to it.
   * @param {() => void} changed Is called, later, after anything that a screen would show.
   * @param {AbortSignal} closed
   */
  constructor(element, carried, changed, closed) {
    this.id = current().draft.id;
    this.#base = versionOf(current().draft);
    this.#changed = () => queueMicrotask(changed);
    this.#closed = closed;
    this.#field = new SharedField(element, () => this.#typed());
    element.value = paragraphs(this.#base.text, carried);
    element.addEventListener("blur", () => this.save());
    watch(() => this.#catchUp(), () => this.state?.draft.revision ?? null, closed);
    if (this.unsaved) this.#typed();
  }

  /** @returns {{session: Session | null, draft: Draft, send: Send} | null} Null once the draft has gone with its session. */
  get state() {
    const { session, sessions, draft, send } = current();
    if (draft.id === this.id) return { session, draft, send };
    const own = sessions.find((each) => each.draft.id === this.id);
    return own ? { session: own, draft: own.draft, send: own.send } : null;
  }

  get focused() {
    return current().draft.id === this.id;
  }

  get unsaved() {
    return this.#field.text !== this.#base.text;
  }

  /** @param {"draft.cancel" | "draft.undo" | "draft.keep"} op */
  ask(op) {
    return ask({ op, draft: this.id });
  }

  #typed() {
    // Such a send could leave before the pause ends, without this edit.
    if (["asking", "waiting", "countdown"].includes(this.state?.send.state ?? "")) this.#cancelSend();
    this.#catchUp();
    this.#syncSoon();
  }

  async #cancelSend() {
    if (this.#cancelling) return;
    this.#cancelling = true;
    try {
      await this.ask("draft.cancel");
    } catch (failure) {
      // Earshot's own notice says that it came too late, and the typed text can still be saved.
      if (!(failure instanceof Failure)) throw failure;
    }
    this.#cancelling = false;
  }

  #syncSoon() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#catchUp();
      this.save();
    }, savePause);
  }

  #catchUp() {
    this.#changed();
    const { state } = this;
    if (!state) this.conflict = this.failure = null;
    // Touching the field would break off an input method's composition.
    if (!state || this.#field.composing || this.#saving) return;
    const theirs = versionOf(state.draft);
    const merged = merge(this.#base.text, this.#field.text, theirs.text);
    if (merged === null) this.conflict = theirs;
    else if (this.#field.interrupts(merged)) this.#syncSoon();
    else this.#rebase(theirs, merged);
  }

  /**
   * @param {Version} base
   * @param {string} text
   */
  #rebase(base, text) {
    const fresh = this.conflict !== null || base.revision !== this.#base.revision;
    this.#base = base;
    this.conflict = null;
    this.#field.show(text);
    if (!this.unsaved) this.failure = null;
    else if (fresh) this.#syncSoon();
  }

  /**
   * Ends a conflict.
   * @param {"mine" | "theirs" | "both"} keep
   */
  resolveConflict(keep) {
    if (!this.conflict) return;
    const mine = this.#field.text;
    const theirs = this.conflict.text;
    this.#rebase(this.conflict, { mine, theirs, both: paragraphs(theirs, mine) }[keep]);
    this.#changed();
  }

  /** Saves the typed text now, if it can be. */
  async save() {
    while (this.#saving) await this.#saving;
    if (!this.unsaved || this.conflict || this.#field.composing || !this.state || this.#closed.aborted) return;
    this.#saving = this.#replace(this.#field.text);
    await this.#saving;
  }

  /** @param {string} text */
  async #replace(text) {
    try {
      const { draft } = await ask({ op: "draft.replace", draft: this.id, revision: this.#base.revision, text });
      // Spoken words that waited for room may have joined it. Such a revision counts only once it has been merged.
      this.#base = { revision: draft?.text === text ? draft.revision : this.#base.revision, text };
      this.failure = null;
    } catch (failure) {
      if (!(failure instanceof Failure)) throw failure;
      if (failure.code === "DRAFT_CHANGED") this.#syncSoon();
      else this.failure = failure;
    }
    this.#saving = null;
    this.#catchUp();
  }

  /**
   * Sends the revision that holds exactly this text. It does nothing while there is a failure to show.
   * @param {string} seen What the field showed when the user began to press Send.
   */
  async send(seen) {
    this.#field.finishWord();
    await this.save();
    if (!this.state) throw new Failure("SESSION_UNKNOWN", t("Not sent, because this session has exited."));
    if (this.failure) return;
    if (this.conflict || this.#base.text !== seen) throw new Failure("DRAFT_CHANGED", t("The draft changed in the meantime. Read it and try again."));
    await ask({ op: "draft.send", draft: this.id, revision: this.#base.revision });
  }
}
