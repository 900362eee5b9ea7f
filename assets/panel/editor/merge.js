// Joins two edits of one text, between words.

import { changesBetween } from "./changes.js";

/** Chinese and Japanese put no space between words. */
const unspaced = /[\p{Script_Extensions=Han}\p{Script_Extensions=Hiragana}\p{Script_Extensions=Katakana}\uff00-\uffef]/u;

/**
 * @param {string} left
 * @param {string} right
 * @returns {boolean} Whether the two would run together without a space.
 */
export function needsSpace(left, right) {
  return /\S/.test(left.slice(-1)) && /^[\p{L}\p{N}]/u.test(right) && !unspaced.test(left.slice(-1) + right[0]);
}

/**
 * @param {string} base
 * @param {string} typed
 * @param {string} theirs
 * @returns {string | null} Both edits, with the typed one first where they meet, or null if they change the same word.
 */
export function merge(base, typed, theirs) {
  if (typed === base || typed === theirs) return theirs;
  if (theirs === base) return typed;
  const changes = [...changesBetween(base, typed), ...changesBetween(base, theirs)].sort((a, b) => a.start - b.start || a.end - b.end);
  let merged = "";
  let last = { start: 0, end: 0, insert: "" };
  for (const change of changes) {
    if (change.start === last.start && change.end === last.end && change.insert === last.insert) continue;
    if (change.start < last.end) return null;
    const spaced = change.start === last.end && needsSpace(last.insert, change.insert);
    merged += (spaced ? " " : base.slice(last.end, change.start)) + change.insert;
    last = change;
  }
  return merged + base.slice(last.end);
}
