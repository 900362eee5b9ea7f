// Finds how two texts differ, in whole words.

/** @typedef {{start: number, end: number, insert: string}} Change The range is in the older text. */

/** Beyond this many pairs of words to compare, everything from the first difference to the last is one change. */
const mostComparisons = 1_000_000;

const segmenter = new Intl.Segmenter(undefined, { granularity: "word" });

/** @param {string} text */
const wordsOf = (text) => Array.from(segmenter.segment(text), ({ segment }) => segment);

/**
 * @param {string} before
 * @param {string} after
 * @returns {Change[]} In order, with at least one unchanged word between any two.
 */
export function changesBetween(before, after) {
  const [old, fresh] = [wordsOf(before), wordsOf(after)];
  let head = 0;
  while (head < old.length && old[head] === fresh[head]) head++;
  let at = old.splice(0, head).join("").length;
  fresh.splice(0, head);
  while (old.length > 0 && old.at(-1) === fresh.at(-1)) {
    old.pop();
    fresh.pop();
  }

  /** @type {Change[]} */
  const changes = [];
  for (const [removed, added] of align(old, fresh)) {
    const start = at;
    at += removed.length;
    if (removed === added) continue;
    const last = changes.at(-1);
    const between = before.slice(last?.end ?? start, start);
    // A space that a rewritten sentence happens to share with the old one is no place for another edit.
    if (last && !/[\p{L}\p{N}]/u.test(between)) Object.assign(last, { end: at, insert: last.insert + between + added });
    else changes.push({ start, end: at, insert: added });
  }
  return changes;
}

/**
 * Lines up the longest sequence of words that both lists have.
 * @param {string[]} old
 * @param {string[]} fresh
 * @returns {[removed: string, added: string][]} A word that stays is in both places.
 */
function align(old, fresh) {
  if (old.length * fresh.length > mostComparisons) return [[old.join(""), fresh.join("")]];
  // shared[i][j] is the length of that sequence for what begins at old[i] and fresh[j].
  const shared = Array.from({ length: old.length + 1 }, () => new Uint16Array(fresh.length + 1));
  for (let i = old.length - 1; i >= 0; i--) {
    for (let j = fresh.length - 1; j >= 0; j--) {
      shared[i][j] = old[i] === fresh[j] ? shared[i + 1][j + 1] + 1 : Math.max(shared[i + 1][j], shared[i][j + 1]);
    }
  }
  /** @type {[string, string][]} */
  const steps = [];
  let [i, j] = [0, 0];
  while (i < old.length && j < fresh.length) {
    if (old[i] === fresh[j]) steps.push([old[i++], fresh[j++]]);
    else if (shared[i + 1][j] >= shared[i][j + 1]) steps.push([old[i++], ""]);
    else steps.push(["", fresh[j++]]);
  }
  return [...steps, [old.slice(i).join(""), fresh.slice(j).join("")]];
}
