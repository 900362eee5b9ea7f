package protocol

import "context"

// Core is all that a front end may do: draw snapshots and send commands.
type Core interface {
	// Do runs one command. A failure is a *notices.Error.
	Do(ctx context.Context, cmd Command) (Reply, error)
	// Watch delivers the current snapshot and then each change, and closes when ctx ends.
	// A watcher that falls far behind misses steps but always gets the latest.
	Watch(ctx context.Context) <-chan Snapshot
}

// Op names a command. The values travel over the control socket, so they never change.
type Op string

// Each comment names the Command fields that the operation reads and the Reply field that it fills.
const (
	OpStatus  Op = "status" // → Snapshot
	OpShow    Op = "show"   // brings the overlay up
	OpDismiss Op = "dismiss"
	OpQuit    Op = "quit"

	OpTalkDown    Op = "talk.down"
	OpTalkUp      Op = "talk.up"
	OpTalkToggle  Op = "talk.toggle"
	OpTalkDiscard Op = "talk.discard" // ends the hold under way and drops its words
	OpSay         Op = "say"          // Text

	OpCallStart     Op = "call.start" // VoiceOnly, ID (an optional request id)
	OpCallToggle    Op = "call.toggle"
	OpCallEnd       Op = "call.end" // ID (optional: only the call that this request started)
	OpCallMute      Op = "call.mute"
	OpCallUnmute    Op = "call.unmute"
	OpCallInterrupt Op = "call.interrupt"

	// These act on the draft that Draft names, or else on the focused one.
	OpDraftSet     Op = "draft.set"  // Text, Revision (optional: the one that was edited) → Draft
	OpDraftKeep    Op = "draft.keep" // adds Draft.Waiting or, if that is empty, Transcript.Command
	OpDraftUndo    Op = "draft.undo"
	OpDraftClear   Op = "draft.clear"
	OpDraftSend    Op = "draft.send"    // Revision (optional: the one that the user saw), Afterwards → Text
	OpDraftCancel  Op = "draft.cancel"  // any send or answer that has not left; with ID, only that one of the Queue
	OpDraftCopy    Op = "draft.copy"    // → Text
	OpDraftType    Op = "draft.type"    // at the cursor of the front window → Text
	OpDraftHistory Op = "draft.history" // → History
	OpDraftRecall  Op = "draft.recall"  // ID of a SentRequest (optional: the last), which is added to the draft
	OpDraftTake    Op = "draft.take"    // ID of the session that has it

	OpDraftAsSaid   Op = "draft.as-said"  // Part (optional: which of Draft.Respelt, from 1; else the last turn's), Revision (optional)
	OpDraftRemember Op = "draft.remember" // keeps Transcript.Correction
	OpDraftLanguage Op = "draft.language" // Text: the language of one of Transcript.Readings

	OpAnswer       Op = "answer"        // Labels, ID (optional: the question's)
	OpAnswerChoose Op = "answer.choose" // ID, Part, Text: a click on one option
	OpNoteAccept   Op = "note.accept"   // → Text, the file's path
	OpNoteDiscard  Op = "note.discard"

	OpStop      Op = "stop"       // interrupts the agent's turn → Text
	OpReplyShow Op = "reply.show" // → Text, the agent's last reply
	OpReplyRead Op = "reply.read" // has the local voice read it, and returns at the first sound

	OpSessionFocus  Op = "session.focus" // ID
	OpSessionNext   Op = "session.next"
	OpSessionSwitch Op = "session.switch" // ID; also raises its window

	OpPanelOpen    Op = "panel.open"    // in the user's browser; ID may name its first screen
	OpPanelAddress Op = "panel.address" // → Text, an address that opens it once
	OpDraftEdit    Op = "draft.edit"    // opens the panel on the draft editor

	OpWakeEnroll Op = "wake.enroll" // Text, the phrase (optional) → Text, once it is over
	OpWakeReload Op = "wake.reload" // the enrolled model has changed on disk

	OpAutostartOn     Op = "autostart.on"     // → Text, "on" or "off" as things then stand
	OpAutostartOff    Op = "autostart.off"    // → Text
	OpAutostartStatus Op = "autostart.status" // → Text

	OpBindingList   Op = "binding.list"   // → Bindings
	OpBindingUse    Op = "binding.use"    // ID
	OpBindingTest   Op = "binding.test"   // ID → Text
	OpBindingRemove Op = "binding.remove" // ID
	OpBindingAdd    Op = "binding.add"    // ID, Binding
	OpBindingEdit   Op = "binding.edit"   // ID, Binding

	OpRemoteList    Op = "remote.list"    // → Remotes
	OpRemoteAdd     Op = "remote.add"     // Remote, which takes the place of one of the same name
	OpRemoteConnect Op = "remote.connect" // ID; tries now, without the back-off
	OpRemoteRemove  Op = "remote.remove"  // ID

	OpConfigList Op = "config.list" // → Settings
	OpConfigGet  Op = "config.get"  // ID → Text
	OpConfigSet  Op = "config.set"  // ID, Text
)

// Command is one request from a front end.
type Command struct {
	Op         Op             `json:"op"`
	ID         string         `json:"id,omitempty"`
	Text       string         `json:"text,omitempty"`
	Draft      string         `json:"draft,omitempty"` // a Draft.ID
	Labels     []string       `json:"labels,omitempty"`
	Part       int            `json:"part,omitempty"`
	Revision   uint64         `json:"revision,omitempty"`
	VoiceOnly  bool           `json:"voice_only,omitempty"`
	Afterwards bool           `json:"afterwards,omitempty"` // waits for the end of the agent's turn, and does not steer it
	Binding    *BindingChange `json:"binding,omitempty"`
	Remote     *Remote        `json:"remote,omitempty"`
}

// BindingChange holds the fields to set; a nil one keeps its value.
type BindingChange struct {
	Provider     *string `json:"provider,omitempty"`
	Endpoint     *string `json:"endpoint,omitempty"`
	Model        *string `json:"model,omitempty"`
	Voice        *string `json:"voice,omitempty"`
	Profile      *string `json:"profile,omitempty"`
	Transport    *string `json:"transport,omitempty"`
	ChatEndpoint *string `json:"chat_endpoint,omitempty"`
	ChatModel    *string `json:"chat_model,omitempty"`
	KeyEnv       *string `json:"key_env,omitempty"`
	AllowPlain   *bool   `json:"allow_plain,omitempty"`
	Key          *string `json:"key,omitempty"` // goes to the keyring and is never sent back
}

// Reply is what a command returned.
type Reply struct {
	Text     string        `json:"text,omitempty"`
	Snapshot *Snapshot     `json:"snapshot,omitempty"`
	Draft    *Draft        `json:"draft,omitempty"`
	Bindings []Binding     `json:"bindings,omitempty"`
	Remotes  []Remote      `json:"remotes,omitempty"`
	Settings []Setting     `json:"settings,omitempty"`
	History  []SentRequest `json:"history,omitempty"`
}

// Setting is one key with its value as `config set` accepts it.
type Setting struct {
	Key   string `json:"key"`
	Value string `json:"value"`
	Help  string `json:"help"` // in English: give it to i18n.T
}
