// Keeps a text field and Earshot's draft in step.
//
// Typed text is saved on top of the revision that it was typed into, and Earshot refuses it if there is a newer one.
// A newer revision is merged into the field. Where that cannot be done, both texts are kept until the user chooses.

import { ask, current, Failure, watch } from "../lib/link.js";
import { t } from "../lib/words.js";
import { changeBetween, merge } from "./merge.js";

/** @typedef {{session: string, revision: number, text: string}} Version */

/** Each save is a step of the draft's undo history and a message to the voice model, so it waits for a pause. */
const savePause = 300;

/** @returns {Version} Earshot's draft, with line breaks as a text field has them. */
function newest() {
  const { session, draft } = current();
  return { session: session?.id ?? "", revision: draft.revision, text: draft.text.replace(/\r\n?/g, "\n") };
}

export class Editor {
  /** @type {Version | null} The newer draft that clashes with the typed text. */
  clash = null;
  /** @type {Failure | null} Why the typed text could not be saved. */
  failure = null;

  #field;
  #changed;
  /** The version that the field's text grew from. */
  #base = newest();
  #composing = false;
  /** @type {Promise<void> | null} */
  #saving = null;
  #timer = 0;

  /**
   * @param {HTMLTextAreaElement} field
   * @param {() => void} changed Is called, later, after anything that a screen would show.
   */
  constructor(field, changed) {
    this.#field = field;
    this.#changed = () => queueMicrotask(changed);
    field.value = this.#base.text;
    field.addEventListener("compositionstart", () => (this.#composing = true));
    field.addEventListener("compositionend", () => {
      this.#composing = false;
      this.#typed();
    });
    field.addEventListener("input", () => this.#typed());
    field.addEventListener("blur", () => this.save());
    watch(() => this.#catchUp(), ({ session, draft }) => [session?.id, draft.revision]);
  }

  get unsaved() {
    return this.#field.value !== this.#base.text;
  }

  /** Whether the clash is with another session's draft. */
  get moved() {
    return this.clash !== null && !this.#sameSession(this.clash);
  }

  /** @param {Version} version What was drafted with no session is meant for the first one. */
  #sameSession(version) {
    return version.session === this.#base.session || this.#base.session === "";
  }

  #typed() {
    // The countdown could end before the pause does, and send the text without this edit.
    if (current().send.state === "countdown") ask({ op: "draft.cancel" }).catch((failure) => this.#failed(failure));
    this.#catchUp();
    this.#saveSoon();
  }

  #saveSoon() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.save(), savePause);
  }

  /** @param {unknown} failure */
  #failed(failure) {
    if (!(failure instanceof Failure)) throw failure;
    this.failure = failure;
    this.#changed();
  }

  #catchUp() {
    this.#changed();
    // Touching the field would break off an input method's composition.
    if (this.#composing || this.#saving) return;
    const theirs = newest();
    const typed = this.#field.value;
    const merged = this.#sameSession(theirs) ? merge(this.#base.text, typed, theirs.text) : this.unsaved ? null : theirs.text;
    if (merged === null) this.clash = theirs;
    else this.#rebase(theirs, merged);
  }

  /**
   * @param {Version} base
   * @param {string} text
   */
  #rebase(base, text) {
    // A caret that rests at the end stays there as dictation arrives.
    const following = !this.unsaved && this.#field.selectionStart === this.#field.value.length;
    const fresh = this.clash !== null || base.revision !== this.#base.revision;
    this.#base = base;
    this.clash = null;
    if (text !== this.#field.value) {
      const { start, end, insert } = changeBetween(this.#field.value, text);
      this.#field.setRangeText(insert, start, end, "preserve");
      if (following) this.#field.setSelectionRange(text.length, text.length);
    }
    if (!this.unsaved) this.failure = null;
    else if (fresh) this.#saveSoon();
  }

  /**
   * Ends a clash.
   * @param {"mine" | "theirs" | "both"} keep
   */
  settle(keep) {
    if (!this.clash) return;
    const mine = this.#field.value;
    const theirs = this.clash.text;
    this.#rebase(this.clash, { mine, theirs, both: [theirs, mine].filter(Boolean).join("\n\n") }[keep]);
    this.#changed();
  }

  /** Saves the typed text now, if it can be. */
  async save() {
    while (this.#saving) await this.#saving;
    if (!this.unsaved || this.clash || this.#composing) return;
    this.#saving = this.#replace(this.#field.value);
    await this.#saving;
  }

  /** @param {string} text */
  async #replace(text) {
    const { session, revision } = this.#base;
    try {
      const { draft } = await ask({ op: "draft.replace", id: session, revision, text });
      this.#base = { session, revision: draft?.revision ?? 0, text };
      this.failure = null;
    } catch (failure) {
      if (!(failure instanceof Failure && failure.code === "DRAFT_CHANGED")) this.#failed(failure);
      else this.#saveSoon();
    }
    this.#saving = null;
    this.#catchUp();
  }

  /**
   * Sends the revision that holds exactly this text. It does nothing while there is a failure to show.
   * @param {string} seen What the field showed when the user began to press Send.
   */
  async send(seen) {
    await this.save();
    if (this.failure) return;
    if (this.clash || this.#base.text !== seen) throw new Failure("DRAFT_CHANGED", t("draft.changed"));
    await ask({ op: "draft.send", revision: this.#base.revision });
  }
}
