package protocol

import (
	"earshot/internal/i18n"
	"earshot/internal/notices"
)

// Remote is another machine or a container whose agents are reached through a command.
type Remote struct {
	Name string `json:"name"`
	// Command runs its further arguments there, as `ssh devbox` does.
	Command []string `json:"command"`
	// Program is Earshot's path there, if Command does not find it by name.
	Program string `json:"program,omitempty"`
	// State is empty while no tray is running.
	State RemoteState `json:"state,omitempty"`
	// Trouble is why the last attempt failed, or a warning about a link that works.
	Trouble RemoteTrouble `json:"trouble,omitzero"`
}

// RemoteState is how the link to a remote stands.
type RemoteState string

// An offline remote is tried again by itself.
const (
	RemoteConnecting RemoteState = "connecting"
	RemoteConnected  RemoteState = "connected"
	RemoteOffline    RemoteState = "offline"
)

var remoteWords = map[RemoteState]string{
	"": i18n.Mark("no tray is running"), RemoteConnecting: i18n.Mark("connecting"),
	RemoteConnected: i18n.Mark("connected"), RemoteOffline: i18n.Mark("offline"),
}

// Standing puts the state and the trouble into the user's words.
func (r Remote) Standing() string {
	words := i18n.T(remoteWords[r.State])
	if r.Trouble.Code != "" {
		words += "  " + string(r.Trouble.Code) + ": " + r.Trouble.Text
	}
	return words
}

// RemoteTrouble is a notice about a remote, translated.
type RemoteTrouble struct {
	Code notices.Code `json:"code"`
	Text string       `json:"text"`
}
