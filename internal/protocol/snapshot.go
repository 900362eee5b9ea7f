// Package protocol is what every front end shares with the core: the snapshot they draw and the commands they send.
package protocol

import (
	"time"

	"earshot/internal/notices"
)

// Snapshot is the whole visible state. Once published it is never modified.
type Snapshot struct {
	Call     Call      `json:"call"`
	Mic      MicState  `json:"mic"`
	Session  *Session  `json:"session"` // the focused one
	Sessions []Session `json:"sessions"`
	Draft    Draft     `json:"draft"`
	Send     Send      `json:"send"`
	// Queue holds the sends that wait for the end of the agent's turn, the next one first.
	Queue      []Queued    `json:"queue,omitempty"`
	Transcript Transcript  `json:"transcript"`
	LastReply  *AgentReply `json:"last_reply,omitempty"`
	// History is what was sent to any session, newest first. Scripts ask for it with OpDraftHistory.
	History []SentRequest `json:"-"`
	// Help lists what can be said now, from "help" until the next turn or a dismiss command.
	Help      []Hint     `json:"help,omitempty"`
	Question  *Question  `json:"question"`
	Plan      *Plan      `json:"plan"`
	Note      *Note      `json:"note"`
	Notice    *Notice    `json:"notice"`
	Enrolment *Enrolment `json:"enrolment"`
	// Narrating is true while the local voice sounds, in a call or not. OpCallInterrupt stops it.
	Narrating bool `json:"narrating,omitempty"`
	// Wake is true while the wake word is turned on, whether or not standby is listening.
	Wake     bool      `json:"wake"`
	Bindings []Binding `json:"bindings"`
	Remotes  []Remote  `json:"remotes,omitempty"`
	Live     bool      `json:"live"`
	Hotkeys  Hotkeys   `json:"hotkeys"`
	// KeyOffer is set for as long as the talk key is taken and another is free.
	KeyOffer *KeyOffer `json:"key_offer,omitempty"`
	// Language is that of Earshot's own words, English or Chinese.
	Language string `json:"language"`
	// Autostart is as it stood at the start, or at the last autostart command.
	Autostart bool `json:"autostart"`
	// Dismissed is true from a dismiss command until there is something new to show.
	Dismissed bool `json:"dismissed"`
}

// CallState is a step in a call's life.
type CallState string

// A call moves forward through these. Ended and failed are momentary: the snapshot then says idle.
const (
	CallIdle         CallState = "idle"
	CallPreparing    CallState = "preparing"
	CallAcquiringMic CallState = "acquiring-mic"
	CallNegotiating  CallState = "negotiating"
	CallConnecting   CallState = "connecting"
	CallConnected    CallState = "connected"
	CallClosing      CallState = "closing"
	CallEnded        CallState = "ended"
	CallFailed       CallState = "failed"
)

// CallMode says how a call's turns are marked.
type CallMode string

// A call keeps the mode it began in.
const (
	ModeHold      CallMode = "hold"
	ModeHandsFree CallMode = "hands-free"
)

// Call describes the running call, or the binding that the next one will use.
type Call struct {
	State     CallState `json:"state"`
	Binding   string    `json:"binding"`
	Muted     bool      `json:"muted"`
	Mode      CallMode  `json:"mode,omitempty"`
	VoiceOnly bool      `json:"voice_only"`
	// Listening is true only while frames really arrive and may leave.
	// With a lone modifier as the talk key, that can be before State leaves idle.
	Listening bool `json:"listening"`
	// Latched is true while a double tap keeps a hold going. One more tap ends it.
	Latched bool `json:"latched,omitempty"`
	// Transcribing is true while speech that has ended still waits for its final text.
	Transcribing bool `json:"transcribing"`
	Speaking     bool `json:"speaking"`
	HalfDuplex   bool `json:"half_duplex"`
	// Metered calls cost money: views show their elapsed time and usage.
	Metered bool      `json:"metered"`
	Started time.Time `json:"started,omitzero"`
	Usage   Usage     `json:"usage,omitzero"`
	Route   Route     `json:"route"`
	// Level is the input's loudness from 0 to 1. It changes too often for JSON watchers.
	Level float64 `json:"-"`
}

// Route is where a call takes the user's speech.
type Route struct {
	// Dictation is true if no model answers.
	Dictation bool `json:"dictation"`
	// AudioHost is the server that gets the sound. It is empty if Earshot recognises the speech itself.
	AudioHost string `json:"audio_host,omitempty"`
	// AudioLeaves is true if AudioHost is another computer.
	AudioLeaves bool `json:"audio_leaves"`
	// WordsLeave is true if the sound stays, and the recognised words go to another computer.
	WordsLeave bool `json:"words_leave,omitempty"`
}

// Usage is what the provider has counted in this call so far.
type Usage struct {
	InputTokens  int     `json:"input_tokens"`
	OutputTokens int     `json:"output_tokens"`
	AudioSeconds float64 `json:"audio_seconds"`
}

// MicState names the holder of the microphone lease.
type MicState string

// The microphone is closed while it is free.
const (
	MicFree        MicState = "free"
	MicStandby     MicState = "standby"
	MicCall        MicState = "call"
	MicEnrolment   MicState = "enrolment"
	MicQuarantined MicState = "quarantined"
	// MicKey is a lone modifier that is down, and may yet turn out to be part of a chord. The sound stays in memory.
	MicKey MicState = "key"
)

// SessionState is what an agent is doing.
type SessionState string

// A waiting agent needs an answer or an approval.
const (
	SessionIdle    SessionState = "idle"
	SessionWorking SessionState = "working"
	SessionWaiting SessionState = "waiting"
)

// News is how a session out of focus came to want the user's eye.
type News string

// A reply that ends in a question counts as waiting.
const (
	NewsFinished News = "finished"
	NewsFailed   News = "failed"
	NewsWaiting  News = "waiting"
)

// Session is one conversation with one agent.
type Session struct {
	ID   string `json:"id"`
	Name string `json:"name"` // host, agent, folder and branch
	// Host is the name of the Remote on which it runs, if any. It is Offline while the link to that is down.
	Host    string `json:"host,omitempty"`
	Offline bool   `json:"offline,omitempty"`
	// SpokenName is what "switch to" takes. No two sessions have the same.
	SpokenName string       `json:"spoken_name"`
	State      SessionState `json:"state"`
	// News is what happened while it was out of focus, until it is visited.
	News News `json:"news,omitempty"`
	// CanStop is true while OpStop has a turn to interrupt.
	CanStop  bool `json:"can_stop,omitempty"`
	CopyOnly bool `json:"copy_only"`
	HasDraft bool `json:"has_draft"`
	// Gone sessions have exited. They stay listed while their draft can be taken.
	Gone bool `json:"gone"`
	// Draft and Send are for a view that stays with one session while the focus moves.
	Draft Draft `json:"-"`
	Send  Send  `json:"-"`
}

// Draft is the request being put together for a session.
type Draft struct {
	// ID stays the same when a draft that had no session is given one. It does not outlast the tray.
	ID       string `json:"id"`
	Text     string `json:"text"`
	Revision uint64 `json:"revision"`
	// Waiting is what the user said that is not in Text yet, because there is no room or the voice model has not drafted it.
	Waiting string `json:"waiting,omitempty"`
	// Respelt lists the names that were written as the project spells them, in order.
	Respelt []Respelling `json:"respelt,omitempty"`
}

// Respelling is a name in a draft, with the words that were heard.
type Respelling struct {
	At   int    `json:"at"` // characters before it
	Text string `json:"text"`
	Said string `json:"said"`
}

// Correction is a mishearing that the user has put right.
type Correction struct {
	Heard   string `json:"heard"`
	Written string `json:"written"`
}

// SendState is how far a send has come.
type SendState string

// A send can be cancelled until it is SendDelivering.
const (
	SendIdle       SendState = "idle"
	SendAsking     SendState = "asking"  // "send this?" is pending
	SendAwaiting   SendState = "waiting" // for the user's last words, or for the voice model to draft them
	SendCountdown  SendState = "countdown"
	SendQueued     SendState = "queued" // waiting for a busy agent
	SendDelivering SendState = "delivering"
)

// SendKind is what a send will be to the agent.
type SendKind string

// A command's text is the slash command, and leaves the draft alone.
const (
	AsSteering SendKind = "steering"
	AsFollowUp SendKind = "follow-up"
	AsAnswer   SendKind = "answer"
	AsCommand  SendKind = "command"
)

// Queued is a send that waits for the agent. OpDraftCancel with its ID puts it back into the draft.
type Queued struct {
	ID   string `json:"id"`
	Text string `json:"text"`
}

// SentRequest is a request that an agent has acknowledged.
type SentRequest struct {
	ID      string    `json:"id"`
	Text    string    `json:"text"`
	Session string    `json:"session"` // its name
	At      time.Time `json:"at"`
}

// AgentReply is the agent's message at the end of its last turn, until the next begins.
type AgentReply struct {
	// Text is the whole of it, as Markdown. Scripts ask for it with OpReplyShow.
	Text string `json:"-"`
	// Question is its closing question, if it ends in one.
	Question string `json:"question,omitempty"`
	Failed   bool   `json:"failed,omitempty"`
}

// Hint is something that can be said, with its effect. Both are translated.
type Hint struct {
	Say  string `json:"say"`
	Does string `json:"does"`
}

// Send is a send under way.
type Send struct {
	State SendState `json:"state"`
	Text  string    `json:"text,omitempty"` // exactly what would go
	// As is empty for an ordinary prompt.
	As SendKind `json:"as,omitempty"`
	// Since and Until span a countdown or a pending question.
	Since time.Time `json:"since,omitzero"`
	Until time.Time `json:"until,omitzero"`
	// Unconfirmed is true while text in the draft may already have reached the agent.
	Unconfirmed bool `json:"unconfirmed,omitempty"`
}

// Transcript is the speech of the moment.
type Transcript struct {
	User      string `json:"user"` // interim words that are not yet in the draft, or the last turn of a conversation
	Assistant string `json:"assistant"`
	// Command is the part of the last turn that was taken as a command. OpDraftKeep puts it into the draft.
	Command string `json:"command,omitempty"`
	// Correction is what that command corrected, while OpDraftRemember can add it to the user's replacements.
	Correction *Correction `json:"correction,omitempty"`
	// Readings are the last turn in two languages, while OpDraftLanguage can choose between them. The first is in the draft.
	Readings []Reading `json:"readings,omitempty"`
}

// Reading is what a turn says if it was in one language.
type Reading struct {
	Language string `json:"language"` // an ISO 639-1 code
	Text     string `json:"text"`
}

// Question is the agent's open question.
type Question struct {
	ID    string         `json:"id"`
	Parts []QuestionPart `json:"parts"`
	// Confirming is true while the Chosen labels wait for the user's yes.
	Confirming bool `json:"confirming"`
}

// QuestionPart is one thing asked.
type QuestionPart struct {
	Text    string   `json:"text"`
	Options []string `json:"options"`
	// Descriptions is empty, or has one for each option.
	Descriptions []string `json:"descriptions,omitempty"`
	Multiple     bool     `json:"multiple"`
	// FreeText is true if a send answers it with the draft.
	FreeText bool     `json:"free_text,omitempty"`
	Chosen   []string `json:"chosen,omitempty"`
}

// Plan is the agent's progress through its own list of steps.
type Plan struct {
	Step  string `json:"step"` // empty once every step is done
	Done  int    `json:"done"`
	Total int    `json:"total"`
}

// Note is a proposed note. Nothing is written until the user accepts it.
type Note struct {
	Text string `json:"text"`
}

// Enrolment is the recording of a wake word. Once every take is done, the model is being made.
type Enrolment struct {
	Phrase string `json:"phrase"` // may be empty
	Done   int    `json:"done"`
	Takes  int    `json:"takes"`
	// Level is the input's loudness, as in Call.
	Level float64 `json:"-"`
}

// Notice is the latest outcome or failure.
type Notice struct {
	Code notices.Code `json:"code"`
	Text string       `json:"text"`
	Tone notices.Tone `json:"tone"`
	At   time.Time    `json:"at"`
	// Serial tells a repeated notice from the one before.
	Serial uint64 `json:"serial"`
	// Draft is the ID of the draft whose session it is about, if any.
	Draft string `json:"draft,omitempty"`
}

// Binding is a provider with its non-secret choices.
type Binding struct {
	Name      string `json:"name"`
	Provider  string `json:"provider"`
	Endpoint  string `json:"endpoint,omitempty"`
	Model     string `json:"model,omitempty"`
	Voice     string `json:"voice,omitempty"`
	Profile   string `json:"profile,omitempty"`
	Transport string `json:"transport,omitempty"`
	// ChatEndpoint and ChatModel give the local provider a text model to talk with.
	ChatEndpoint string `json:"chat_endpoint,omitempty"`
	ChatModel    string `json:"chat_model,omitempty"`
	KeyEnv       string `json:"key_env,omitempty"`
	AllowPlain   bool   `json:"allow_plain,omitempty"`
	Active       bool   `json:"active"` // the next call uses it
}

// Hotkeys holds the keys that can really fire; the others are empty.
type Hotkeys struct {
	Talk string `json:"talk"`
	Call string `json:"call"`
	Send string `json:"send"`
}

// KeyOffer is a free key in place of one that is taken. OpConfigSet takes it, with Setting as ID and Free as Text.
type KeyOffer struct {
	Setting string `json:"setting"`
	Taken   string `json:"taken"`
	Free    string `json:"free"`
}
