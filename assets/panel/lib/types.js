// What the server sends: internal/view and tray/panel have the originals.

/**
 * @typedef {object} Snapshot
 * @property {{state: string, mode?: string, listening: boolean, transcribing: boolean}} call
 * @property {string} mic
 * @property {Session | null} session
 * @property {Session[]} sessions
 * @property {Draft} draft
 * @property {{state: "idle" | "asking" | "countdown" | "queued" | "delivering", text?: string}} send
 * @property {{user: string, assistant: string}} transcript
 * @property {{code: string, text: string, tone: Tone, serial: number} | null} notice
 * @property {{phrase: string, done: number, takes: number} | null} enrolment
 * @property {Binding[]} bindings
 * @property {{talk: string, call: string, send: string}} hotkeys Those that can really fire.
 * @property {boolean} live
 * @property {boolean} wake
 * @property {string} language
 */

/** @typedef {"info" | "success" | "attention" | "error"} Tone */
/** @typedef {{id: string, name: string, copy_only: boolean, gone: boolean}} Session */
/** @typedef {{text: string, revision: number}} Draft */
/** @typedef {"openai" | "gemini" | "doubao" | "codex" | "local"} Provider */

/**
 * @typedef {object} Choices
 * @property {Provider} provider
 * @property {string} [endpoint]
 * @property {string} [model]
 * @property {string} [voice]
 * @property {string} [profile]
 * @property {string} [transport]
 * @property {string} [key_env]
 * @property {boolean} [allow_plain]
 */

/** @typedef {Choices & {name: string, active: boolean}} Binding */
/** @typedef {{name: string, description: string, default: boolean, monitor: boolean}} Device */
/** @typedef {{name: string, installed: boolean, bytes: number, terms: string}} Model */
/** @typedef {{code: string, text: string}} Coded */
/** @typedef {{program: string, name: string, needs_wrapper: boolean, pending?: string[], failure: Coded | null}} Agent */
/** @typedef {{op: string, id?: string, text?: string, revision?: number, binding?: Choices & {key?: string}}} Command */
/** @typedef {{level: number, bytes: number, total: number}} Report */

/**
 * @typedef {object} Result
 * @property {string} [text]
 * @property {{key: string, value: string}[]} [settings]
 * @property {Binding[]} [bindings]
 * @property {Draft} [draft]
 * @property {{inputs: Device[], outputs: Device[]}} [devices]
 * @property {Model[]} [models]
 * @property {Agent[]} [agents]
 * @property {{phrase: string}} [wake_word]
 */

/**
 * @typedef {object} Message
 * @property {string} [token]
 * @property {Snapshot} [snapshot]
 * @property {number} [level]
 * @property {number} [serial]
 * @property {Report} [report]
 * @property {Result} [done]
 * @property {Coded} [error]
 */

export {};
