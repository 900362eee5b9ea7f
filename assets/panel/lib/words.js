// The page's own phrases, in Earshot's language.

import english from "../words/en.js";
import chinese from "../words/zh-Hans.js";

/** @typedef {keyof typeof english} Phrase */

let phrases = english;

/** @param {string} tag */
export function useLanguage(tag) {
  phrases = tag.startsWith("zh") ? chinese : english;
  document.documentElement.lang = phrases === chinese ? "zh-Hans" : "en";
}

/**
 * @param {Phrase} name
 * @param {...(string | number)} values These take the place of {0}, {1} and so on.
 * @returns {string}
 */
export function t(name, ...values) {
  return phrases[name].replace(/\{(\d)\}/g, (_, index) => String(values[index]));
}

/**
 * @param {string} code
 * @param {string} sentence Earshot's own.
 * @returns {string}
 */
export function explain(code, sentence) {
  return phrases[/** @type {Phrase} */ (`code.${code}`)] ?? sentence;
}
