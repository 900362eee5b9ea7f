// The page's one connection to Earshot: snapshots come in, and commands go out.

import { t } from "./i18n.js";

/** @import { Command, Message, Report, Result, Snapshot } from "./types.js" */

/** A failure with one of Earshot's codes. */
export class Failure extends Error {
  /**
   * @param {string} code
   * @param {string} text
   */
  constructor(code, text) {
    super(text);
    this.code = code;
  }
}

/** Fires "snapshot", "level" and "lost". */
export const events = new EventTarget();

/** @type {WebSocket} */
let socket;
/** @type {Snapshot} */
let snapshot;
let level = 0;
let serial = 0;
/** @type {Map<number, {resolve: (result: Result) => void, reject: (failure: Failure) => void, onReport?: (report: Report) => void}>} */
const pending = new Map();

export const lost = () => new Failure("NOT_RUNNING",
  t("This page is no longer connected to Earshot. Copy any text that you still need, then open it again from the tray or with `earshot settings`."));

/** @returns {Snapshot} */
export const current = () => snapshot;

/**
 * Resolves with the first snapshot. The token is not a cookie, because every port of 127.0.0.1 would get that.
 * @param {string | null} ticket
 * @returns {Promise<void>}
 */
export function connect(ticket) {
  socket = new WebSocket(`ws://${location.host}/socket`);
  socket.onopen = () => socket.send(JSON.stringify({ ticket, token: sessionStorage.getItem("token") }));
  return new Promise((resolve, reject) => {
    socket.onmessage = (event) => {
      /** @type {Message} */
      const message = JSON.parse(event.data);
      if (message.serial) answer(message.serial, message);
      else if (message.token) sessionStorage.setItem("token", message.token);
      else if (message.error) reject(new Failure(message.error.code, message.error.text));
      else {
        publish(message);
        resolve();
      }
    };
    socket.onclose = () => {
      reject(lost());
      for (const request of pending.values()) request.reject(lost());
      events.dispatchEvent(new Event("lost"));
    };
  });
}

/** @param {Message} message */
function publish(message) {
  level = message.level ?? 0;
  if (message.snapshot) {
    snapshot = message.snapshot;
    events.dispatchEvent(new Event("snapshot"));
  }
  events.dispatchEvent(new Event("level"));
}

/**
 * @param {number} number
 * @param {Message} message
 */
function answer(number, { report, done, error }) {
  const request = pending.get(number);
  if (report) return request?.onReport?.(report);
  pending.delete(number);
  if (error) request?.reject(new Failure(error.code, error.text));
  else request?.resolve(done ?? {});
}

/**
 * Runs a command. One that is aborted still ends with Earshot's own answer.
 * @param {Command} command
 * @param {{signal?: AbortSignal, onReport?: (report: Report) => void}} [options]
 * @returns {Promise<Result>}
 */
export function ask(command, { signal, onReport } = {}) {
  if (socket.readyState !== WebSocket.OPEN) return Promise.reject(lost());
  const number = ++serial;
  socket.send(JSON.stringify({ ...command, serial: number }));
  signal?.addEventListener("abort", () => socket.send(JSON.stringify({ serial: number, cancel: true })));
  return new Promise((resolve, reject) => pending.set(number, { resolve, reject, onReport }));
}

/**
 * Calls show now, and again whenever what pick returns has changed.
 * @param {(snapshot: Snapshot) => void} show
 * @param {(snapshot: Snapshot) => unknown} [pick]
 * @param {AbortSignal} [signal] Ends the watching.
 */
export function watch(show, pick = (whole) => whole, signal) {
  /** @type {string | null} */
  let shown = null;
  const review = () => {
    const picked = JSON.stringify(pick(snapshot));
    if (picked === shown) return;
    shown = picked;
    show(snapshot);
  };
  events.addEventListener("snapshot", review, { signal });
  review();
}

/** @param {(level: number) => void} show Is told the loudness of a call or an enrolment, from 0 to 1. */
export function watchLevel(show) {
  events.addEventListener("level", () => show(level));
}
