// Package assistant holds the drafts and the consent gate, offers the voice model its actions,
// and tells the user what the focused agent is doing. The model may ask; this package decides.
//
// Every method runs on the loop in Config, unless it says otherwise.
package assistant

import (
	"context"

	"earshot/call"
	"earshot/internal/loop"
	"earshot/internal/view"
)

// Config is what the assistant needs from the rest of the program.
type Config struct {
	Loop  *loop.Loop
	Calls *call.Manager
	// Line readies the binding for a new call, or says why there can be none.
	Line func(view.CallMode) (call.Line, error)
	// Preferences returns the settings of the moment.
	Preferences func() Preferences
	// Copy puts text on the clipboard. It is called off the loop.
	Copy func(ctx context.Context, text string) error
	// Alert draws attention to a notice while there is no voice to say it.
	Alert func(session string, notice view.Notice)
}

// Preferences are the settings that the assistant reads.
type Preferences struct {
	// Dictation is true if the binding for the next call has no voice model.
	Dictation    bool
	SendPhrases  []string
	ShareContext bool
	Notes        Notes // nil unless configured
}

// Assistant is the state behind every view.
type Assistant struct {
	Config

	// desks are in the order in which their sessions appeared. focused is never nil:
	// with no session it is a desk of its own, which is not among them.
	desks   []*desk
	focused *desk
	focus   focusState
	// revision counts the edits of all drafts, so that no revision number fits two sessions.
	revision uint64

	// talk is the latest call, until it has closed.
	talk      *conversation
	notice    *view.Notice
	notices   uint64
	noticed   *view.Error // what the latest notice was made from
	dismissed bool
}

// New returns an assistant with no session and an empty draft.
func New(config Config) *Assistant { return &Assistant{Config: config, focused: &desk{}} }

// Reply ends a command, perhaps long after Do has returned.
type Reply func(view.Reply, error)

// Do runs a command of the user's, and calls reply once. A failure also becomes the notice.
func (a *Assistant) Do(cmd view.Command, reply Reply) {
	result := &outcome{}
	result.then(func(r *view.Error) {
		switch {
		case r == nil:
			reply(view.Reply{}, nil)
		case toneOf(r.Code) == view.ToneError:
			reply(view.Reply{}, r)
		default:
			reply(view.Reply{Text: noticeText(r)}, nil)
		}
	})
	switch d := a.focused; cmd.Op {
	case view.OpSay:
		a.say(cmd.Text, result)
	case view.OpDraftSend:
		a.sendByHand(d, cmd.Revision, result)
	case view.OpAnswer:
		a.answerByHand(d, cmd.ID, cmd.Labels, result)
	case view.OpAnswerChoose:
		a.choose(d, cmd.ID, cmd.Part, cmd.Text, result)
	case view.OpNoteAccept:
		a.acceptNote(d, result)
	default:
		a.conclude(result, a.doAtOnce(cmd))
	}
}

func (a *Assistant) doAtOnce(cmd view.Command) error {
	switch d := a.focused; cmd.Op {
	case view.OpShow:
		a.Notify(view.Ready.Err())
	case view.OpDismiss:
		a.cancelConsent(d)
		a.dismissed = true
	case view.OpDraftSet:
		return a.edit(d, cmd.Text, byHand)
	case view.OpDraftClear:
		return a.edit(d, "", byHand)
	case view.OpDraftUndo:
		return a.undo(d, byHand)
	case view.OpDraftCancel:
		a.cancelSend(d)
	case view.OpDraftTake:
		return a.takeDraft(cmd.ID)
	case view.OpNoteDiscard:
		return a.discardNote(d)
	case view.OpSessionFocus:
		return a.pick(cmd.ID)
	case view.OpSessionNext:
		return a.pickNext()
	default:
		return a.controlCall(cmd)
	}
	return nil
}
