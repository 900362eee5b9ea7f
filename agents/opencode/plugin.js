// Earshot's plugin for OpenCode's terminal interface. `earshot setup` writes this file and `earshot setup --remove` deletes it.
//
// It tells Earshot the state of the conversation on screen, and passes on prompts, answers, a stop and a few slash commands.
// It has no code that grants a permission. Nothing here waits for Earshot or lets an error reach OpenCode.

import fs from "node:fs"
import net from "node:net"
import os from "node:os"
import path from "node:path"
import readline from "node:readline"
import { createEffect, createRoot } from "solid-js"

/**
 * @typedef {import("@opencode-ai/plugin/tui").TuiPluginApi} Api
 * @typedef {{id: number, op: string, deadline?: number, conversation?: string, text?: string, question?: string, labels?: string[][]}} Command
 * @typedef {{parent?: Widget | null, getChildren?: () => Widget[], traits?: {role?: string}, plainText?: string}} Widget
 * @typedef {{ending: "turn_completed" | "turn_failed" | "turn_interrupted", text?: string}} Ending
 * @typedef {{agent?: string, model?: {providerID: string, modelID: string}, variant?: string}} Selection
 */

// The protocol is that of Earshot's package agents/link.
const GREETING = { version: 1, program: "OpenCode", process: process.pid }
const KEPT_TURNS = 4
const MAX_UNSENT_BYTES = 1 << 20
const MAX_TEXT = 16000
const RETRY_MS = [50, 250, 1000]
// Slash commands, and OpenCode's own names for what they do.
const SLASH_COMMANDS = new Map([["clear", "session.new"], ["compact", "session.compact"], ["new", "session.new"]])
const ABORTED = "MessageAbortedError"
const PLACEHOLDER_TITLE = /^New session - \d{4}-/

/** A failure that Earshot knows by its code. */
class Refusal extends Error {}

/**
 * @template {unknown[]} Args
 * @param {(...args: Args) => void} work
 * @returns {(...args: Args) => void}
 */
const quietly = (work) => (...args) => {
  try {
    work(...args)
  } catch {
    // Earshot's trouble is never OpenCode's.
  }
}

/** Earshot has given up on a command that OpenCode was too slow for. @param {Command} command */
function refuseIfLate(command) {
  if (Date.now() > (command.deadline ?? 0)) throw new Refusal("SEND_FAILED")
}

/** Throws on Windows, which has no such socket. @returns {number} */
function userID() {
  if (!process.geteuid) throw new Error("this system has no user ids")
  return process.geteuid()
}

/** @param {string} folder @returns {boolean} */
function isPrivate(folder) {
  const entry = fs.lstatSync(folder, { throwIfNoEntry: false })
  return Boolean(entry?.isDirectory() && entry.uid === userID() && (entry.mode & 0o077) === 0)
}

/** The same choice that Earshot makes. @returns {string} */
function socketFolder() {
  const runtime = process.env.XDG_RUNTIME_DIR ?? ""
  const usual = `/run/user/${userID()}`
  if (path.isAbsolute(runtime)) return path.join(runtime, "earshot")
  return isPrivate(usual) ? path.join(usual, "earshot") : path.join(os.tmpdir(), `earshot-${userID()}`)
}

/**
 * Connects whenever Earshot's socket appears.
 * @param {() => void} opened
 * @param {(command: Command) => Promise<object | void>} perform which resolves to the fields of the reply
 * @returns {{send: (message: object) => void, close: () => void}}
 */
function link(opened, perform) {
  const folder = socketFolder()
  /** @type {net.Socket | undefined} */
  let socket
  let open = false
  let retries = 0

  const connect = quietly(() => {
    if (socket || !isPrivate(folder)) return
    socket = net.connect(path.join(folder, "control.sock")).unref()
    socket.on("error", () => {})
    socket.on("close", () => {
      socket = undefined
      open = false
      if (retries < RETRY_MS.length) setTimeout(connect, RETRY_MS[retries++]).unref()
    })
    socket.write('{"stream":"link"}\n')
    readline.createInterface({ input: socket }).on("error", () => {}).on("line", quietly((line) => {
      const message = JSON.parse(line)
      if (open) return void carryOut(message)
      open = !message.error
      if (open) opened()
    }))
  })

  const send = quietly((/** @type {object} */ message) => {
    if (!open || !socket) return
    if (socket.writableLength > MAX_UNSENT_BYTES) socket.destroy()
    else socket.write(JSON.stringify(message) + "\n")
  })

  /** @param {Command} command */
  async function carryOut(command) {
    const asker = socket
    const fields = await perform(command).catch((error) => ({ error: { code: error instanceof Refusal ? error.message : "SEND_UNKNOWN" } }))
    if (socket === asker) send({ reply_to: command?.id, ...(fields ?? {}) }) // a new tray uses the same ids again
  }

  fs.mkdirSync(folder, { recursive: true, mode: 0o700 })
  const watcher = fs.watch(folder, { persistent: false }, () => {
    retries = 0
    connect()
  })
  watcher.on("error", () => {})
  connect()
  return {
    send,
    close() {
      retries = RETRY_MS.length
      watcher.close()
      socket?.destroy()
    },
  }
}

/** @param {string} text @returns {string} its opening, which is summarised, and its end, which may ask something */
const shorten = (text) => (text.length > MAX_TEXT ? text.slice(0, MAX_TEXT / 2) + "\n…\n" + text.slice(-MAX_TEXT / 2) : text)

/**
 * The agent, model and variant that the user has selected. No API has them, so they are read from the line under
 * the composer. Without them a prompt would go to "build" while the screen says "Plan".
 * @param {Api} api
 * @param {string} conversation
 * @returns {Promise<Selection>}
 */
async function selection(api, conversation) {
  /** @type {(node: Widget) => Widget[]} */
  const below = (node) => [node, ...(node.getChildren?.() ?? []).flatMap(below)]
  const composer = below(api.renderer.root).find((node) => node.traits?.role === "prompt")
  const [agentLabel, ...labels] = (composer ? below(/** @type {Widget} */ (composer.parent)) : [])
    .flatMap((node) => (node !== composer && node.plainText ? [node.plainText.trim()] : []))
  const agents = (await api.client.app.agents()).data ?? []
  const agent = agents.find(({ name }) => name.toLowerCase() === agentLabel?.toLowerCase())?.name
  const last = api.state.session.messages(conversation).findLast((message) => message.role === "user")
  /** @type {Selection} */
  const chosen = { agent: agent ?? last?.agent, model: last?.model, variant: last?.model?.variant }
  for (const provider of api.state.provider.filter(({ name }) => labels.includes(name))) {
    for (const model of Object.values(provider.models).filter(({ name }) => labels.includes(name))) {
      chosen.model = { providerID: provider.id, modelID: model.id }
      chosen.variant = labels.find((label) => Object.hasOwn(model.variants ?? {}, label))
      if (model.id === last?.model?.modelID) return chosen // of two with one name, the one in use
    }
  }
  return chosen
}

/** @param {Api} api @returns {boolean} */
function recognised(api) {
  const { client, state } = api
  const session = state?.session
  return [
    api.event?.on, api.route?.navigate, api.renderer?.root?.getChildren, state?.part,
    client?.app?.agents, client?.session?.create, client?.session?.prompt, client?.session?.abort, client?.question?.reply,
    session?.get, session?.status, session?.messages, session?.question, session?.permission, session?.todo,
  ].every((member) => typeof member === "function")
}

/** @param {string} folder */
const info = (folder) => ({ id: "opencode", agent: "OpenCode", folder })

/** @param {import("@opencode-ai/sdk/v2").QuestionInfo} part */
const questionPart = ({ question, header, options, multiple, custom }) => ({
  text: question,
  header,
  options: options.map(({ label }) => label),
  descriptions: options.map(({ description }) => description ?? ""),
  multiple,
  free_text: custom !== false,
})

/** The conversation on screen. */
class Screen {
  /** Empty on the home screen. */
  conversation = ""
  /** @type {Set<string>} sub-agents at work */
  children = new Set()
  /** @type {{name: string, data?: {message?: string}} | undefined} the error of the current or last turn */
  failure
  /** @type {({number: number, plan?: object[]} & Partial<Ending>)[]} the latest, oldest first */
  turns = []
  /** True if we have sent a prompt into the current turn, which may end without reading it. */
  steered = false
  was = { conversation: "", busy: false, background: false, todos: "" }

  /** @param {Api} api */
  constructor(api) {
    this.api = api
  }

  /** @param {string} id @returns {string} the conversation that a sub-agent belongs to */
  root(id) {
    const parent = this.api.state.session.get(id)?.parentID
    return parent ? this.root(parent) : id
  }

  /** @param {string} id @param {{type: string}} status */
  statusChanged(id, status) {
    if (status.type === "idle") this.children.delete(id)
    else if (id === this.conversation) this.failure = undefined
    else if (this.root(id) !== id) this.children.add(id)
  }

  /** @returns {Ending} */
  ending() {
    const { state } = this.api
    if (this.failure?.name === ABORTED) return { ending: "turn_interrupted" }
    if (this.failure) return { ending: "turn_failed", text: shorten(this.failure.data?.message ?? this.failure.name) }
    const last = state.session.messages(this.conversation).findLast(({ role }) => role === "assistant" || !this.steered)
    // A rejected permission or a dismissed question ends the turn on a tool call.
    if (last?.role !== "assistant" || !last.time.completed || last.error || last.finish === "tool-calls") return { ending: "turn_interrupted" }
    if (last.summary) return { ending: "turn_completed" } // a compaction's summary is no reply
    const texts = state.part(last.id).filter((part) => part.type === "text").map(({ text }) => text)
    return { ending: "turn_completed", text: shorten(texts.join("\n")) }
  }

  /** What is on screen now. */
  state() {
    const { route, state } = this.api
    const shown = route.current.name === "session" ? this.root(/** @type {{sessionID: string}} */ (route.current.params).sessionID) : ""
    if (shown !== this.conversation && (shown || route.current.name === "home")) {
      this.conversation = shown
      this.failure = undefined
    }
    const { conversation } = this
    const family = [conversation, ...[...this.children].filter((id) => this.root(id) === conversation)]
    const working = family.filter((id) => (state.session.status(id)?.type ?? "idle") !== "idle")
    const busy = working.length > 0
    const approvals = family.flatMap((id) => state.session.permission(id))
    const questions = family.flatMap((id) => state.session.question(id))
    const title = state.session.get(conversation)?.title ?? ""
    return {
      conversation,
      title: PLACEHOLDER_TITLE.test(title) ? "" : title,
      working,
      folder: state.session.get(conversation)?.directory ?? state.path.directory,
      busy,
      background: busy && !working.includes(conversation),
      plan: state.session.todo(conversation)
        .filter(({ status }) => status !== "cancelled")
        .map(({ content, status }) => ({ text: content, status })),
      requests: [
        ...approvals.map(({ id, permission, patterns }) => ({ id, text: shorten([permission, ...patterns].join(" ")) })),
        ...questions.map(({ id, questions: parts }) => ({ id, question: { parts: parts.map(questionPart) } })),
      ],
    }
  }

  /** Brings the turns up to date, and returns the link's report. One OpenCode is one session, whichever conversation it shows. */
  report() {
    const { was, turns } = this
    const { conversation, folder, title, busy, background, plan, requests } = this.state()
    const moved = conversation !== was.conversation
    const last = turns.at(-1)
    if (last && was.busy && (moved || !busy)) Object.assign(last, moved ? { ending: "turn_interrupted" } : this.ending())
    if (busy && (moved || !was.busy || (was.background && !background))) turns.push({ number: (last?.number ?? 0) + 1 })
    this.steered &&= busy
    if (turns.length > KEPT_TURNS) turns.shift()
    // The list outlives its turn, and is news only when it changes.
    const todos = JSON.stringify(plan)
    if (busy && (moved || todos !== was.todos)) turns[turns.length - 1].plan = plan
    this.was = { conversation, busy, background, todos }
    const commands = typeof this.api.keymap?.dispatchCommand === "function" ? [...SLASH_COMMANDS.keys()] : []
    return { session: { info: { ...info(folder), title, steers: true, stops: true }, turns, requests: busy ? requests : [], commands }, conversation }
  }

  /** @param {Command} command @returns {Promise<object | void>} */
  async perform(command) {
    if (command.op === "clock") return { clock: Date.now() }
    if (command.op === "submit") return this.submit(command)
    if (command.op === "answer") return this.answer(command)
    if (command.op === "stop") return this.stop(command)
    if (command.op === "command") return this.runSlashCommand(command)
    throw new Refusal("AGENT_CANNOT")
  }

  /** Resolves when OpenCode has stored the prompt, which a running turn reads at its next step. @param {Command} command @returns {Promise<void>} */
  async submit(command) {
    const { client, event, route } = this.api
    const meant = command.conversation ?? ""
    const chosen = await selection(this.api, meant).catch(() => {
      throw new Refusal("AGENT_UNRECOGNISED")
    })
    const { conversation, busy, requests } = this.state()
    refuseIfLate(command)
    if (conversation !== meant) throw new Refusal("SEND_FAILED")
    if (busy && requests.length > 0) throw new Refusal("AGENT_BUSY")
    const sessionID = conversation || (await client.session.create({ agent: chosen.agent })).data?.id
    if (!sessionID) throw new Refusal("SEND_FAILED")
    refuseIfLate(command) // making the conversation took time too
    if (!conversation) route.navigate("session", { sessionID })

    const mark = crypto.randomUUID()
    /** @type {PromiseWithResolvers<string>} the message's id */
    const { promise: stored, resolve, reject } = Promise.withResolvers()
    const listeners = [
      event.on("message.part.updated", ({ properties: { part } }) => part?.type === "text" && part.metadata?.earshot === mark && resolve(part.messageID)),
      event.on("session.error", ({ properties }) => properties?.sessionID === sessionID && reject()),
    ]
    this.steered ||= busy
    // This call returns only when the turn is over.
    const over = client.session.prompt({ sessionID, ...chosen, parts: [{ type: "text", text: command.text ?? "", metadata: { earshot: mark } }] })
    Promise.all([stored, over]).then(([id, { data }]) => this.wakeIfUnread(id, data?.info, chosen)).catch(reject)
    over.then(({ error, response }) => error && reject(response?.status < 500 ? new Refusal("SEND_FAILED") : error), reject)
    await stored.finally(() => listeners.forEach((stop) => stop()))
  }

  /**
   * A turn that has decided to end looks for no more prompts, so one that joins it at that moment is stored and never
   * read. A message with no parts starts the work again, and neither the user nor the model sees it.
   * @param {string} prompt the message's id
   * @param {import("@opencode-ai/sdk/v2").AssistantMessage | undefined} reply the turn's last
   * @param {Selection} chosen
   */
  async wakeIfUnread(prompt, reply, chosen) {
    const endedByItself = reply?.finish && reply.finish !== "tool-calls" && !reply.error && !this.failure
    if (!endedByItself || reply.parentID >= prompt) return // ids ascend
    const { client, state } = this.api
    if (state.session.messages(reply.sessionID).at(-1)?.id === prompt) await client.session.prompt({ sessionID: reply.sessionID, ...chosen, parts: [] })
  }

  /** @param {Command} command @returns {Promise<void>} */
  async stop(command) {
    refuseIfLate(command)
    const { client } = this.api
    const { conversation, folder: directory, busy, working, requests } = this.state()
    if (!busy || conversation !== command.conversation) throw new Refusal("NOTHING_TO_STOP")
    // An abort would leave a dialog on the screen, so each is first dismissed as Esc does it.
    await Promise.allSettled(requests.map((request) => "question" in request
      ? client.question.reject({ requestID: request.id, directory })
      : client.permission.reply({ requestID: request.id, directory, reply: "reject" })))
    this.failure = { name: ABORTED } // OpenCode itself says so only while the model is being asked
    const replies = await Promise.all([...new Set([conversation, ...working])].map((sessionID) => client.session.abort({ sessionID })))
    if (replies[0].error) throw new Refusal("AGENT_CANNOT")
  }

  /** @param {Command} command */
  runSlashCommand(command) {
    refuseIfLate(command)
    const { conversation, busy } = this.state()
    if (conversation !== (command.conversation ?? "")) throw new Refusal("SEND_FAILED")
    if (busy) throw new Refusal("AGENT_BUSY")
    if (this.api.ui.dialog.open) throw new Refusal("AGENT_DIALOG_OPEN")
    const name = SLASH_COMMANDS.get(command.text ?? "")
    if (!name || !this.api.keymap.dispatchCommand(name).ok) throw new Refusal("AGENT_CANNOT")
  }

  /** @param {Command} command @returns {Promise<void>} */
  async answer(command) {
    refuseIfLate(command)
    const { folder, requests } = this.state()
    const asked = requests.find((request) => request.id === command.question && "question" in request)
    if (!asked) throw new Refusal("QUESTION_GONE")
    const { error } = await this.api.client.question.reply({ requestID: asked.id, directory: folder, answers: command.labels })
    if (error) throw new Refusal("QUESTION_GONE")
  }
}

/** @param {Api} api */
function start(api) {
  const screen = new Screen(api)
  const known = recognised(api)
  let reported = ""

  // It reads the state even while Earshot is away, because that is how the effect below learns what to follow.
  const report = quietly(() => {
    let message
    try {
      message = known ? screen.report() : undefined
    } catch {
      // An API that has changed its shape counts as unknown.
    }
    message ??= { session: { info: info(process.cwd()) }, unrecognised: true }
    const text = JSON.stringify(message)
    if (text !== reported) earshot.send(message)
    reported = text
  })

  const earshot = link(
    () => {
      earshot.send(GREETING)
      reported = ""
      report()
    },
    (command) => screen.perform(command),
  )
  api.lifecycle?.onDispose?.(earshot.close)
  if (!known) return

  // Effects run once for a batch of events, which may hold a whole short turn.
  api.event.on("session.status", quietly(({ properties }) => {
    screen.statusChanged(properties.sessionID, properties.status)
    report()
  }))
  api.event.on("session.error", quietly(({ properties }) => {
    if (properties.sessionID === screen.conversation) screen.failure = properties.error
  }))
  for (const change of /** @type {const} */ (["question.asked", "question.replied", "question.rejected", "permission.asked", "permission.replied"])) {
    api.event.on(change, report) // a sub-agent's, which the effect may not be following yet
  }
  createRoot((dispose) => {
    createEffect(() => report())
    api.lifecycle?.onDispose?.(dispose)
  })
}

export default { id: "earshot", tui: async (/** @type {Api} */ api) => quietly(start)(api) }
