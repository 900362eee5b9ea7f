// Joins two edits of one text.

/** @typedef {{start: number, end: number, insert: string}} Change The range is in the older text. */

/**
 * @param {string} text
 * @param {number} index
 * @returns {boolean} Whether index is between the halves of one character.
 */
const splits = (text, index) => index > 0 && (text.codePointAt(index - 1) ?? 0) > 0xffff;

/**
 * @param {string} before
 * @param {string} after
 * @returns {Change} The one replacement that covers every difference.
 */
export function changeBetween(before, after) {
  const shorter = Math.min(before.length, after.length);
  let start = 0;
  while (start < shorter && before[start] === after[start]) start++;
  if (splits(before, start)) start--;
  let tail = 0;
  while (tail < shorter - start && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  if (splits(before, before.length - tail)) tail--;
  return { start, end: before.length - tail, insert: after.slice(start, after.length - tail) };
}

/**
 * @param {string} base
 * @param {string} typed
 * @param {string} theirs
 * @returns {string | null} Both edits, with the typed one first where they meet, or null if they overlap.
 */
export function merge(base, typed, theirs) {
  if (typed === base || typed === theirs) return theirs;
  if (theirs === base) return typed;
  const [first, second] = [changeBetween(base, typed), changeBetween(base, theirs)].sort((a, b) => a.start - b.start || a.end - b.end);
  if (first.end > second.start) return null;
  return base.slice(0, first.start) + first.insert + base.slice(first.end, second.start) + second.insert + base.slice(second.end);
}
