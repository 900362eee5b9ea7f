// Package agents is the one interface behind which every coding agent sits.
// It offers no way to grant a permission: those are only ever reported.
package agents

import (
	"context"
	"errors"
	"path/filepath"
	"strings"
	"time"

	"earshot/speech/words"
)

// HandOverLimit is how long after its call a Submit or an Answer may still give anything to the agent.
// It is well under the wait after which the user is told that the outcome is unknown.
const HandOverLimit = 30 * time.Second

// ErrCopyOnly is what Submit returns if the session cannot be written to, which Info may not have said yet.
var ErrCopyOnly = errors.New("the session is copy-only")

// Session is one conversation with one agent. Its methods are safe for concurrent use,
// and their errors are *notices.Error or ErrCopyOnly.
type Session interface {
	// Info returns at once, without I/O.
	Info() Info
	// States yields the newest state after a change, so a slow reader skips some. It has one reader, and is closed
	// when the session is gone. Its first state holds no turn that was over before the session appeared.
	States() <-chan State
	// Submit hands text over as the user's prompt, at most once, and within HandOverLimit or never. It then waits
	// for the agent's acknowledgement for as long as ctx and the session live. Meanwhile a later Submit is refused
	// if the agent is known to have the first. An acknowledgement settles only one, before or after its TurnStarted.
	//
	// notices.SendUnknown means that the text may have arrived; every other error, that it did not.
	// After ErrCopyOnly or notices.AgentScreenUnknown, the caller puts the text on the clipboard.
	//
	// During a turn it steers if Info.Steers: the acknowledgement comes as soon as the agent holds the text for its
	// model's next step. Otherwise, and while a request is open, it gives notices.AgentBusy or AgentDialogOpen.
	Submit(ctx context.Context, text string) error
	// Answer gives one list per part for the open question with this id, as Question.Check accepts them.
	Answer(ctx context.Context, questionID string, labels [][]string) error
	// Stop gives the agent its own interrupt, and returns once it has; the turn's end comes as a state.
	// It never reaches a shell or approves anything. With no turn running it gives notices.NothingToStop.
	Stop(ctx context.Context) error
	// Command has an idle agent run one of State.Commands, and returns once the agent has taken it.
	Command(ctx context.Context, name string) error
}

// Appender is a Session whose Submit may find the user's own typing in the way, and then gives a HalfTyped error.
type Appender interface {
	// Append is Submit for typed followed by text. It refuses unless the agent's prompt still holds just typed.
	Append(ctx context.Context, typed, text string) error
}

// HalfTyped is the cause of a notices.AgentPromptInUse that Append can get past: what the agent's prompt holds.
type HalfTyped string

func (HalfTyped) Error() string { return "the prompt holds typed text" }

// Info identifies a session to the user.
type Info struct {
	ID     string `json:"id"` // short, unique among live sessions, and the same after Earshot restarts
	Agent  string `json:"agent"`
	Folder string `json:"folder"`
	Branch string `json:"branch,omitempty"`
	// CopyOnly sessions can be watched but not written to.
	CopyOnly bool `json:"copy_only,omitempty"`
	// Headless sessions never take focus by themselves.
	Headless bool `json:"headless,omitempty"`
	// Title is the name that the user or the agent has given the session, if any.
	Title string `json:"title,omitempty"`

	// Steers is true if Submit works during a turn, and Stops if Stop does.
	Steers bool `json:"steers,omitempty"`
	Stops  bool `json:"stops,omitempty"`

	// Host is the name of the remote on which it runs, and Folder is then a path there.
	Host string `json:"host,omitempty"`
	// Offline is true while the link to Host is down.
	Offline bool `json:"offline,omitempty"`
}

// Name is the host, the agent, the folder's last element and the branch. The host leads, so no cut can hide it.
func (i Info) Name() string {
	parts := []string{i.Agent}
	if i.Folder != "" {
		parts = append(parts, filepath.Base(i.Folder))
	}
	if i.Branch != "" {
		parts = append(parts, i.Branch)
	}
	if i.Host != "" {
		parts[0] = i.Host + ": " + i.Agent
	}
	return strings.Join(parts, " · ")
}

// Project is the folder, told apart from one of the same path on any other host.
func (i Info) Project() string {
	if i.Host == "" || i.Folder == "" {
		return i.Folder
	}
	return i.Host + "::" + i.Folder // one colon could be a Windows drive's
}

// Placed is a Session that runs in a terminal or an editor, so that focus can follow its window.
type Placed interface {
	// Processes returns the ids of the processes that may be showing the session. It may read /proc, and no more.
	Processes() []int
}

// Far is a session on another host. Its Processes are the user's own clients of that host, such as ssh,
// unless the host knows that none of them shows it.
type Far interface {
	Placed
	// Uncover selects the session's tmux pane there.
	Uncover(ctx context.Context) error
	// Words indexes the names in its project.
	Words(ctx context.Context) (*words.Index, error)
}
