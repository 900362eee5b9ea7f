// A text field that others also write in. The caret and the selection stay with the words that they were at.

import { changesBetween } from "./changes.js";
import { needsSpace } from "./merge.js";

/** For this many milliseconds after a keystroke, the word at the caret may be unfinished. */
const wordPause = 1500;

export class SharedField {
  /** Whether an input method has unfinished text in the field. */
  composing = false;

  #element;
  #typedAt = -Infinity;
  /** What follows the caret, if text has arrived right there since the user last typed or clicked. */
  #arrived = "";

  /**
   * @param {HTMLTextAreaElement} element
   * @param {() => void} typed
   */
  constructor(element, typed) {
    this.#element = element;
    const onTyping = () => {
      this.#typedAt = performance.now();
      if (!this.composing) this.#keepApart();
      typed();
    };
    element.addEventListener("compositionstart", () => (this.composing = true));
    element.addEventListener("compositionend", () => {
      this.composing = false;
      onTyping();
    });
    element.addEventListener("input", onTyping);
    element.addEventListener("pointerdown", () => (this.#arrived = ""));
    element.addEventListener("blur", () => this.finishWord());
  }

  get text() {
    return this.#element.value;
  }

  /** Notes that the user has turned to something other than typing. */
  finishWord() {
    this.#typedAt = -Infinity;
  }

  /**
   * @param {string} text
   * @returns {boolean} Whether showing it would change the word that is being typed.
   */
  interrupts(text) {
    if (text === this.text || performance.now() - this.#typedAt > wordPause) return false;
    const caret = this.#element.selectionEnd;
    return changesBetween(this.text, text).some(({ start, end }) => start < caret && caret <= end);
  }

  /** @param {string} text */
  show(text) {
    const element = this.#element;
    const { value: before, selectionDirection, scrollTop } = element;
    if (text === before) return;
    let { selectionStart: from, selectionEnd: to } = element;
    let atCaret = this.#arrived === before.slice(to) && this.#arrived !== "";
    for (const { start, end, insert } of changesBetween(before, text).reverse()) {
      /** @param {number} index */
      const moved = (index) => {
        if (index <= start || (index <= end && insert.startsWith(before.slice(start, index)))) return index;
        return start + insert.length + Math.max(0, index - end);
      };
      atCaret ||= start <= to && to <= end;
      // What arrives just before a selection does not join it.
      from = from < to && from === end ? start + insert.length : moved(from);
      to = moved(to);
      element.setRangeText(insert, start, end);
    }
    element.setSelectionRange(from, to, selectionDirection);
    element.scrollTop = scrollTop;
    this.#arrived = atCaret ? text.slice(to) : "";
  }

  /** Puts a space between what has just been typed and a word that arrived at the caret. */
  #keepApart() {
    const { value, selectionEnd: caret } = this.#element;
    if (value.slice(caret) !== this.#arrived) this.#arrived = "";
    if (!needsSpace(value.slice(0, caret), this.#arrived)) return;
    this.#element.setRangeText(" ", caret, caret, "start");
    this.#arrived = "";
  }
}
