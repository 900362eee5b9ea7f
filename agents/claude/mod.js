// Earshot's mod for Claude Code. `earshot setup` writes this folder and `earshot setup --remove` deletes it.
//
// It submits what the user has dictated, stops a turn and runs a few slash commands. Earshot learns the rest from hooks.
// It has no code that replies to a permission. Nothing here waits for Earshot or lets an error reach Claude Code.

/**
 * The part of Claude Code's API that is used here. No package has its types.
 * @typedef {object} Engine
 * @property {{submit: (prompt: {text: string, asUser: true, wait: boolean}) => Promise<{drop?: string}>,
 *   fill: (draft: {text: string, mode: "append"}) => Promise<object>}} prompt
 * @property {{abort: (turn: {turnId: string}) => Promise<void>}} turn
 * @property {{run: (command: {command: string}) => Promise<object>}} command
 * @property {{info: () => Promise<{state?: {status: "idle" | "busy" | "waiting"}}>}} session
 * @property {{now: () => Promise<number>, sleep: (ms: number) => Promise<void>}} clock
 * @property {{open: (child: {argv: string[]}) => Promise<{token: string}>,
 *   read: (child: {token: string}) => Promise<{stream?: string, text?: string, exit?: object}>,
 *   send: (input: {token: string, text: string}) => Promise<void>}} process
 */
/**
 * @typedef {{turnId?: string, agentId?: string}} EngineEvent
 * @typedef {($: Engine, event: EngineEvent, next: (event: EngineEvent) => Promise<object>) => Promise<object>} Hook
 * @typedef {{id: number, op: string, deadline?: number, text?: string}} Request
 */

// A mod has no sockets, so this child carries its lines. The protocol is that of Earshot's package agents/link.
const RELAY = ["earshot", "hook", "claude-mod"]
const GREETING = { version: 1, program: "Claude Code" }
const REDIAL_MS = 250
// Claude Code refuses a prompt or a command at once, but confirms one that must wait only when its time has come.
const REFUSAL_MS = 100
const HELD_PROMPT_MS = 2000

/** A failure that Earshot knows by its code. */
class Refusal extends Error {}

/** @type {string | undefined} the relay's token, while it has a tray */
let relay
/** @type {string | undefined} */
let runningTurn
/** After the user's own Esc, Claude Code takes nothing from a mod until they have typed a prompt. */
let lockedOut = false
let stops = 0
/** @type {Set<Promise<void>>} prompts that wait for the model's next step */
const held = new Set()

const ignore = () => {}

/** @param {Engine} $ @param {object} message */
function send($, message) {
  if (relay) $.process.send({ token: relay, text: JSON.stringify(message) + "\n" }).catch(ignore)
}

/** @param {Engine} $ @param {boolean} locked */
function setLockedOut($, locked) {
  lockedOut = locked
  send($, { mod: { submits: !locked } })
}

/** @param {Engine} $ @returns {Promise<boolean>} whether Claude Code is busy. It throws if it takes no input. */
async function checkOpenToInput($) {
  const status = (await $.session.info()).state?.status
  if (lockedOut) throw new Refusal("AGENT_CANNOT")
  if (status === "waiting") throw new Refusal("AGENT_DIALOG_OPEN")
  return status === "busy"
}

/** @param {Engine} $ @param {string} text @param {boolean} steers */
async function enter($, text, steers) {
  const { drop } = await $.prompt.submit({ text, asUser: true, wait: !steers })
  if (drop !== undefined) throw new Refusal(drop.includes("session was stopped") ? "AGENT_CANNOT" : "SEND_FAILED")
}

/** @param {Engine} $ @param {string} text */
async function submit($, text) {
  if (!(await checkOpenToInput($))) return enter($, text, false)
  const stopsBefore = stops
  const entered = enter($, text, true)
  // A prompt that was still held when its turn was stopped starts another, which is stopped too.
  const settled = entered.then(() => (stops === stopsBefore ? undefined : abort($))).catch(ignore)
  held.add(settled)
  settled.then(() => held.delete(settled))
  await Promise.race([entered, $.clock.sleep(REFUSAL_MS)])
  // Earshot now says "sent", so words that are dropped later must be left where the user sees them.
  entered.catch(() => $.prompt.fill({ text, mode: "append" })).catch(ignore)
}

/** @param {Engine} $ */
async function abort($) {
  if (runningTurn) await $.turn.abort({ turnId: runningTurn })
}

/** @param {Engine} $ */
async function stop($) {
  if (!runningTurn) throw new Refusal("NOTHING_TO_STOP")
  stops++
  await abort($)
  await Promise.race([Promise.all(held), $.clock.sleep(HELD_PROMPT_MS)])
}

/** @param {Engine} $ @param {string} command */
async function runCommand($, command) {
  if (await checkOpenToInput($)) throw new Refusal("AGENT_BUSY")
  const refused = () => Promise.reject(new Refusal("AGENT_CANNOT"))
  await Promise.race([$.command.run({ command }).catch(refused), $.clock.sleep(REFUSAL_MS)])
}

/** @param {Engine} $ @param {Request} request @returns {Promise<object | void>} the fields of the reply */
async function perform($, { op, deadline = 0, text = "" }) {
  const clock = await $.clock.now()
  if (op === "clock") return { clock }
  if (clock > deadline) throw new Refusal("SEND_FAILED")
  if (op === "submit") return submit($, text)
  if (op === "stop") return stop($)
  if (op === "command") return runCommand($, text)
  throw new Refusal("AGENT_CANNOT")
}

/** @param {Engine} $ @param {Request} request */
async function carryOut($, request) {
  const asker = relay
  const fields = await perform($, request).catch((error) => ({ error: { code: error instanceof Refusal ? error.message : "SEND_UNKNOWN" } }))
  if (relay === asker) send($, { reply_to: request.id, ...(fields ?? {}) }) // a new tray uses the same ids again
}

/**
 * Runs one relay, whose first line names this process once there is a tray, and which ends with that tray.
 * @param {Engine} $
 * @returns {Promise<boolean>} false if the relay declined, as it does under `earshot acp`
 */
async function serveOneTray($) {
  const { token } = await $.process.open({ argv: RELAY })
  for (let unread = ""; ; ) {
    const piece = await $.process.read({ token })
    if (piece.exit) break
    if (piece.stream !== "stdout") continue
    const lines = (unread + piece.text).split("\n")
    unread = lines.pop() ?? ""
    for (const line of lines) {
      if (relay) {
        void carryOut($, JSON.parse(line))
        continue
      }
      relay = token
      send($, { ...GREETING, process: JSON.parse(line).process })
      setLockedOut($, lockedOut)
    }
  }
  const served = relay !== undefined
  relay = undefined
  return served
}

/** @param {Engine} $ */
async function serve($) {
  while (await serveOneTray($)) await $.clock.sleep(REDIAL_MS)
}

/** @param {(event: string, hook: Hook) => void} on */
export function register(on) {
  on("session.start", ($, event, next) => {
    serve($).catch(ignore)
    return next(event)
  })
  on("turn.start", ($, event, next) => {
    if (event.agentId === undefined) {
      runningTurn = event.turnId
      if (lockedOut) setLockedOut($, false)
    }
    return next(event)
  })
  on("turn.complete", (_, event, next) => {
    if (event.turnId === runningTurn) runningTurn = undefined
    return next(event)
  })
  on("session.stop", ($, event, next) => {
    setLockedOut($, true)
    return next(event)
  })
}
