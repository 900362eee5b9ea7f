// Package assistant keeps the sessions with their drafts, offers the voice model its actions, and tells the user
// what the focused agent is doing. The model may ask; package consent decides.
//
// Every method runs on the loop in Config, unless it says otherwise.
package assistant

import (
	"context"
	"time"

	"golang.org/x/time/rate"

	"earshot/assistant/draft"
	"earshot/call"
	"earshot/internal/loop"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/speech/words"
	"earshot/store"
)

// Config is what the assistant needs from the rest of the program.
type Config struct {
	Loop  *loop.Loop
	Calls *call.Manager
	// Line readies the binding for a new call, or says why there can be none.
	Line func(protocol.CallMode) (call.Line, error)
	// Preferences returns the settings of the moment.
	Preferences func() Preferences
	// Copy puts text on the clipboard. It is called off the loop.
	Copy func(ctx context.Context, text string) error
	// Type puts text at the cursor of the front window. It is called off the loop.
	Type func(ctx context.Context, text string) error
	// Raise brings a session's window to the front. It is called off the loop.
	Raise func(ctx context.Context, session string) error
	// Alert draws attention to a notice while there is no voice to say it.
	Alert func(session string, notice protocol.Notice)
	Aloud Aloud
	// ScanProject indexes the names in a folder. It is called off the loop.
	ScanProject func(ctx context.Context, folder string) (*words.Index, error)
	// Remember stores a correction among the user's replacements. It is called off the loop.
	Remember func(heard, written string) error
	// ExpectLanguage tells the recogniser which language the user says that a turn was in.
	ExpectLanguage func(language string)
	// Save is given what Restore needs whenever that changes, or nil if there is nothing to keep. It must not block,
	// and closes the channel when it is done.
	Save func(content []byte) (written <-chan struct{})
}

// Preferences are the settings that the assistant reads.
type Preferences struct {
	// Binding names the binding for the next call. Dictation is true if that has no voice model.
	Binding      string
	Dictation    bool
	SendPhrases  []string
	Languages    []string // that the user speaks
	ShareContext bool
	// Tidy and Respell are those of polish.Rules.
	Tidy, Respell bool
	Vocabulary    []string
	Notes         Notes // nil unless configured
	// Speak and Output are for the local voice, which is silent while the user is Away.
	Speak  store.Speak
	Output string
	Away   bool
}

// Assistant is the state behind every view.
type Assistant struct {
	Config

	// sessions are in the order in which they appeared. focused is never nil:
	// with no agent it is a session of its own, which is not among them.
	sessions  []*session
	focused   *session
	focus     focusState
	revisions draft.Revisions
	created   int
	projects  projects
	history   history
	typing    *typing // nil unless a draft is being typed
	// helping is true while what can be said is on show.
	helping  bool
	narrator narrator
	hostNews map[string]*rate.Limiter

	// conversations are the calls that have not closed, oldest first. Only the last can be active.
	conversations []*conversation

	// timer wakes the loop at due, the next time at which Settle has work.
	timer   loop.Timer
	due     time.Time
	saved   saved
	written <-chan struct{} // closed once saved has been written

	notice    *protocol.Notice
	notices   uint64
	noticed   notices.Notice // what the latest notice was made from
	dismissed bool
}

// New returns an assistant with no session and an empty draft.
func New(config Config) *Assistant {
	a := &Assistant{Config: config, hostNews: map[string]*rate.Limiter{}}
	a.focused = a.newSession()
	return a
}

// Settle acts on what the last task changed, and on the time. Call it after every task on the loop.
func (a *Assistant) Settle() {
	now := time.Now()
	var due time.Time
	for s := range a.everySession {
		a.advance(s)
		a.expireWords(s, now)
		due = earliest(now, due, s.consent.Due(now), s.command.until)
	}
	if !due.Equal(a.due) {
		a.due = due
		a.timer.Stop()
		if !due.IsZero() {
			a.timer.Set(a.Loop, due.Sub(now), func() {})
		}
	}
	a.forgetClosed()
	a.guardTyping()
	a.settleVoice()
	a.prepareProject()
	a.save()
}

// earliest returns the first of the times that is still to come, or zero.
func earliest(now time.Time, times ...time.Time) (first time.Time) {
	for _, t := range times {
		if t.After(now) && (first.IsZero() || t.Before(first)) {
			first = t
		}
	}
	return first
}

// Reply ends a command, perhaps long after Do has returned.
type Reply func(protocol.Reply, error)

// Do runs a command of the user's, and calls reply once. A failure also becomes the notice.
func (a *Assistant) Do(cmd protocol.Command, reply Reply) {
	s := a.focused
	if cmd.Draft != "" {
		s = a.withDraft(cmd.Draft)
	}
	if s == nil {
		reply(protocol.Reply{}, notices.SessionUnknown.Err())
		return
	}
	result := &outcome{}
	result.then(func(r notices.Notice) {
		switch {
		case r.Failed():
			reply(protocol.Reply{}, r.Err())
		case cmd.Op == protocol.OpDraftSet:
			reply(protocol.Reply{Draft: new(s.draftView())}, nil)
		default:
			reply(protocol.Reply{Text: r.Text()}, nil)
		}
	})
	switch cmd.Op {
	case protocol.OpSay:
		a.say(cmd.Text, result)
	case protocol.OpDraftSend:
		a.sendByHand(s, cmd, result)
	case protocol.OpDraftCopy:
		a.copyDraft(s, result)
	case protocol.OpDraftType:
		a.typeDraft(s, result)
	case protocol.OpDraftHistory:
		reply(protocol.Reply{History: a.history.requests}, nil)
	case protocol.OpReplyShow:
		reply(s.showReply())
	case protocol.OpStop:
		a.stop(s, time.Now(), result)
	case protocol.OpAnswer:
		a.answerByHand(s, cmd.ID, cmd.Labels, result)
	case protocol.OpAnswerChoose:
		a.choose(s, cmd.ID, cmd.Part, cmd.Text, result)
	case protocol.OpReplyRead:
		a.readReply(a.focused, result)
	case protocol.OpNoteAccept:
		a.acceptNote(s, result)
	case protocol.OpDraftLanguage:
		a.chooseLanguage(s, cmd.Text, result)
	case protocol.OpDraftRemember:
		a.rememberCorrection(s, result)
	case protocol.OpDraftSet, protocol.OpDraftClear, protocol.OpDraftUndo, protocol.OpDraftKeep, protocol.OpDraftTake, protocol.OpDraftAsSaid,
		protocol.OpDraftRecall:
		if cmd.Op == protocol.OpDraftSet && cmd.Draft != "" && cmd.Revision != s.draft.Revision() {
			result.settle(notices.DraftChanged.Notice()) // no notice: the editor merges the two and tries again
			return
		}
		a.conclude(s, result, notices.Of(a.editByHand(s, cmd)))
	default:
		err := a.doAtOnce(s, cmd)
		if err != nil {
			a.Notify(notices.Of(err))
		}
		result.settle(notices.Of(err))
	}
}

func (a *Assistant) doAtOnce(s *session, cmd protocol.Command) error {
	switch cmd.Op {
	case protocol.OpShow:
		a.Notify(notices.Ready.Notice())
	case protocol.OpDismiss:
		a.carryOut(s, s.consent.Revoke(time.Now()))
		a.dismissed, a.helping = true, false
		a.silence()
		a.stopTyping()
	case protocol.OpDraftCancel:
		return a.cancelByHand(s, cmd.ID)
	case protocol.OpNoteDiscard:
		return a.discardNote(s)
	case protocol.OpSessionFocus:
		return a.pick(cmd.ID)
	case protocol.OpSessionSwitch:
		return a.switchTo(cmd.ID)
	case protocol.OpSessionNext:
		return a.pickNext()
	default:
		return a.controlCall(cmd)
	}
	return nil
}
