package panel

import (
	"context"

	"earshot/internal/protocol"
)

// Host is what the page needs beyond the commands that every front end has.
type Host interface {
	// Entries returns a list setting's entries, one by one. It is empty for any other setting.
	Entries(setting protocol.Setting) []string
	Providers() []Provider
	// KeyRevisions has a number for each binding that changes with its key, which a page is never shown.
	KeyRevisions() map[string]int

	Devices() (Devices, error)
	// TestMicrophone returns once it has heard speech, and fails with MicNoSpeech if none comes.
	TestMicrophone(ctx context.Context, level func(float64)) error
	TestSpeaker(ctx context.Context) error
	// CatchHotkey returns the next of Earshot's own hotkeys to be pressed, which then does nothing else.
	// The desktop gives those keys to Earshot alone, so a page that records a key would never see them.
	CatchHotkey(ctx context.Context, ready func()) string

	Models() []Model
	GetModel(ctx context.Context, name string, progress func(bytes, total int64)) error
	// TimeModels takes a few seconds, and needs the small speech model.
	TimeModels(ctx context.Context) (Waits, error)
	// WakeWord is nil until one is enrolled.
	WakeWord() (*WakeWord, error)

	// Agents lists the installed ones.
	Agents() ([]Agent, error)
	// SetUpAgent makes an agent's Pending changes.
	SetUpAgent(program string) error

	// PrepareRemote is `earshot remote add` as far as the first step that is not the approved one.
	PrepareRemote(ctx context.Context, remote protocol.Remote, approved string) Preparation
}

// Preparation is how far a remote has come. It ends in a Step, a Failure or neither.
type Preparation struct {
	// Lines say what was found or done. Some are the far side's own.
	Lines []string `json:"lines,omitempty"`
	// Step is what would come next, if the user says yes to Question.
	Step     string   `json:"step,omitempty"`
	Question string   `json:"question,omitempty"`
	Failure  *Failure `json:"failure,omitempty"`
}

// Provider is what the form for a binding needs to know of store.Provider.
type Provider struct {
	Name       string   `json:"name"`
	Label      string   `json:"label"`
	Remote     bool     `json:"remote"`
	Keyed      bool     `json:"keyed"`
	Transports []string `json:"transports,omitempty"`
	Profiles   []string `json:"profiles,omitempty"`
	Models     []string `json:"models,omitempty"`
	Voices     []string `json:"voices,omitempty"`
}

// Devices is what is plugged in now.
type Devices struct {
	Inputs  []Device `json:"inputs"`
	Outputs []Device `json:"outputs"`
}

// Device is a microphone or a speaker. Name is what the settings take.
type Device struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	Default     bool   `json:"default"`
	Monitor     bool   `json:"monitor"`
}

// Model is one that Earshot can download.
type Model struct {
	Name      string `json:"name"`
	Installed bool   `json:"installed"`
	Bytes     int64  `json:"bytes"`
	Download  int64  `json:"download"` // the size of what is not installed yet
	Terms     string `json:"terms"`    // to be read before downloading it
}

// Waits are the seconds from key-up to text on this computer, with each of the default speech models.
type Waits struct {
	Parakeet float64 `json:"parakeet"`
	Small    float64 `json:"small"`
}

// WakeWord is the enrolled phrase, which may have no name.
type WakeWord struct {
	Phrase string `json:"phrase"`
}

// Agent is an installed coding agent.
type Agent struct {
	Program string `json:"program"`
	Name    string `json:"name"`
	// NeedsWrapper is true for one that takes drafts only through tmux or `earshot run`.
	NeedsWrapper bool `json:"needs_wrapper"`
	// Pending describes the changes to its settings that would connect it.
	Pending []string `json:"pending,omitempty"`
	Failure *Failure `json:"failure"`
}
