// What the server sends: internal/protocol and tray/panel have the originals.

/**
 * @typedef {object} Snapshot
 * @property {{state: string, mode?: string, listening: boolean, transcribing: boolean}} call
 * @property {string} mic
 * @property {Session | null} session
 * @property {(Session & {draft: Draft, send: Send})[]} sessions
 * @property {Draft} draft
 * @property {Send} send
 * @property {{user: string, assistant: string, command?: string}} transcript
 * @property {{code: string, text: string, tone: Tone, serial: number, draft?: string} | null} notice
 * @property {{phrase: string, done: number, takes: number} | null} enrolment
 * @property {Binding[]} bindings
 * @property {Remote[]} remotes
 * @property {{talk: string, call: string, send: string}} hotkeys Those that can really fire.
 * @property {{setting: string, taken: string, free: string}} [key_offer]
 * @property {boolean} live
 * @property {boolean} wake
 * @property {string} language
 */

/** @typedef {"info" | "success" | "attention" | "error"} Tone */
/** @typedef {{id: string, name: string, copy_only: boolean, gone: boolean, offline?: boolean}} Session */
/** @typedef {{id: string, text: string, revision: number, waiting?: string}} Draft */
/** @typedef {{state: "idle" | "asking" | "waiting" | "countdown" | "queued" | "delivering", text?: string, unconfirmed?: boolean}} Send */

/**
 * @typedef {object} Provider
 * @property {string} name
 * @property {string} label
 * @property {boolean} remote
 * @property {boolean} keyed
 * @property {string[]} [transports]
 * @property {string[]} [profiles]
 * @property {string[]} [models]
 * @property {string[]} [voices]
 */

/**
 * @typedef {object} Choices
 * @property {string} provider
 * @property {string} [endpoint]
 * @property {string} [model]
 * @property {string} [voice]
 * @property {string} [profile]
 * @property {string} [transport]
 * @property {string} [chat_endpoint]
 * @property {string} [chat_model]
 * @property {string} [key_env]
 * @property {boolean} [allow_plain]
 */

/** @typedef {Choices & {name: string, active: boolean}} Binding */
/** @typedef {{name: string, description: string, default: boolean, monitor: boolean}} Device */
/** @typedef {{name: string, installed: boolean, bytes: number, download: number, terms: string}} Model */
/** @typedef {{code: string, text: string}} Coded */
/** @typedef {{program: string, name: string, needs_wrapper: boolean, pending?: string[], failure: Coded | null}} Agent */
/** @typedef {{name: string, line: string, state: "connecting" | "connected" | "offline", trouble: Coded | null}} Remote */
/** @typedef {{lines?: string[], step?: "install" | "setup", question?: string, failure?: Coded}} Preparation */
/** @typedef {{op: string, id?: string, draft?: string, text?: string, revision?: number, binding?: Choices & {key?: string}, remote?: {name: string}}} Command */
/** @typedef {{level: number, bytes: number, total: number}} Report */

/**
 * @typedef {object} Result
 * @property {string} [text]
 * @property {{key: string, value: string}[]} [settings]
 * @property {Record<string, string[]>} [entries]
 * @property {Binding[]} [bindings]
 * @property {Record<string, number>} [key_revisions]
 * @property {Provider[]} [providers]
 * @property {Draft} [draft]
 * @property {{inputs: Device[], outputs: Device[]}} [devices]
 * @property {Model[]} [models]
 * @property {{parakeet: number, small: number}} [waits]
 * @property {Agent[]} [agents]
 * @property {{phrase: string}} [wake_word]
 * @property {Preparation} [preparation]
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
