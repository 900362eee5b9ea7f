// Translates the page's phrases with Earshot's catalog. As in Go, the English phrase is the key.

import catalog from "../catalog.js";

export const { language } = catalog;

const translations = new Map(Object.entries(catalog.phrases ?? {}));

/**
 * @param {string} phrase A literal in double quotes, so that the catalog's test can find it.
 * @param {...(string | number)} values These take the place of each %s. A translation can reorder them with %[2]s.
 * @returns {string}
 */
export function t(phrase, ...values) {
  let position = 0;
  return (translations.get(phrase) ?? phrase).replace(/%(?:\[(\d+)\])?s/g, (_, index) => {
    position = index ? Number(index) : position + 1;
    return String(values[position - 1]);
  });
}
