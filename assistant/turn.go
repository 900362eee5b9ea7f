package assistant

import (
	"strings"
	"time"

	"earshot/assistant/consent"
	"earshot/assistant/correction"
	"earshot/assistant/draft"
	"earshot/assistant/grammar"
	"earshot/call"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/speech/polish"
)

// heardTurn is a turn with its meaning.
type heardTurn struct {
	call.Turn
	grammar.Reading
	text string
	// toModel is true if a voice model stands between its words and the draft. Without tools, that model only delegates.
	toModel, tools bool
	typed          bool
	// command is true once the turn has been taken as an order to Earshot rather than as something said.
	command bool
	// answers is true if it was taken as a reply to the agent's question.
	answers bool
	outcome *outcome
	// rules is nil until they are first needed.
	rules *polish.Rules
}

func (a *Assistant) read(s *session, turn call.Turn, result *outcome) *heardTurn {
	active, text := a.Calls.Active(), draft.Join(turn.Segments...)
	reading := grammar.Read(text, grammar.Situation{
		SendPhrases: a.Preferences().SendPhrases,
		Languages:   a.Preferences().Languages,
		HasDraft:    !draft.Blank(s.draft.Text()) || s.undrafted.Any(),
		Pending:     s.consent.Refusable(turn.Started),
		Asked:       s.consent.Asked(turn.Started, a.facts(s)),
		CanUndo:     s.undoableByVoice() || s.undrafted.Open(),
		CanKeep:     s.command.text != "",
		Respelt:     len(s.draft.Respelt()) > 0 && s.consent.Delivery().State != consent.Delivering,
		AgentBusy:   s.consent.MustWait(consent.Request{Afterwards: true}, a.facts(s)),
		InCall:      active != nil && (active.Mode() == protocol.ModeHandsFree || active.Traits().HasModel),
	})
	turn.Late = turn.Late || s != a.focused
	return &heardTurn{Turn: turn, Reading: reading, text: text, outcome: result}
}

func (t *heardTurn) grant() consent.Grant {
	return consent.Grant{Started: t.Started, Ended: t.Ended, Hold: t.Hold, Unsure: t.Unsure || t.Overlapped, Late: t.Late}
}

// judge acts on one turn of the user's, in the same way on every binding.
func (a *Assistant) judge(s *session, t *heardTurn) {
	if t.Kind == grammar.Empty {
		a.conclude(s, t.outcome, a.noWords(s, t))
		return
	}
	t.command = true
	a.helping = false
	if a.answersLanguage(s, t) {
		return
	}
	if carryOut := a.orderIn(s, t); carryOut != nil {
		a.carryOut(s, s.consent.Heard(t.Started))
		s.showCommand(t.text)
		carryOut()
		if a.focused != s { // the words stay in sight, in case they were a task
			a.focused.showCommand(t.text)
			a.focused.command.saidTo, s.command = s, commandWords{}
		}
		return
	}
	if t.Kind == grammar.Keep && !a.answersAgent(s, t) {
		a.carryOut(s, s.consent.Void())
		a.conclude(s, t.outcome, notices.Of(a.keepCommand(s)))
	}
	if t.Kind == grammar.Keep {
		return
	}
	resumed := t.text
	// Only hands-free speech is cut at a pause. The end of a hold is the user's own.
	if !t.toModel && !t.Hold && s.command.resumesAt == s.draft.Revision() && s.consent.InterruptedBy(t.Started) {
		resumed = grammar.Resume(s.command.text, t.text)
	}
	edit := a.correctionIn(s, t)
	if edit.Kind == correction.Remember {
		a.carryOut(s, s.consent.Heard(t.Started))
		a.rememberCorrection(s, t.outcome)
		return
	}
	corrects := edit.Kind != correction.None
	s.showCommand(t.Command)
	if (!corrects && a.repliesToUs(s, t)) || a.answersAgent(s, t) {
		return
	}
	// Over a question that leaves out a possible step, a new command sends the whole draft, and so needs a countdown.
	unseen := a.offered(s).LeavesOutStep
	a.carryOut(s, s.consent.Heard(t.Started))
	if corrects {
		a.correctAndAsk(s, t, edit)
		return
	}
	switch t.Kind {
	case grammar.Send:
		a.sendByVoice(s, t, unseen)
	case grammar.Doubtful:
		a.nearMiss(s, t)
	case grammar.Refusal:
		a.refuse(s, t)
	case grammar.Undo, grammar.Clear, grammar.HangUp, grammar.AsSaid:
		text, revision := s.draft.Text(), s.draft.Revision()
		report := a.editByVoice(s, t)
		// An undo that brought words back has lost nothing.
		if s.draft.Revision() != revision && (t.Kind == grammar.AsSaid || len(s.draft.Text()) < len(text)) {
			s.command.editedAt, s.command.before = s.draft.Revision(), text
		}
		a.conclude(s, t.outcome, report)
	default:
		t.command = false
		s.showCommand("")
		if t.toModel && t.Remark {
			resumed = ""
		}
		a.conclude(s, t.outcome, notices.Of(a.place(s, t, resumed)))
	}
}

// noWords is a turn of noise, or one whose words were lost. Those may have been a restriction, or "don't send it".
func (a *Assistant) noWords(s *session, t *heardTurn) notices.Notice {
	if !t.Unsure {
		return notices.None
	}
	s.consent.Missed(time.Now())
	report := a.cancel(s, t.Ended)
	if t.Hold && !t.Late && !report.Exists() {
		return notices.SpeechLost.Notice()
	}
	return report
}

// place puts a turn's own words into the draft, or notes that a voice model has yet to.
func (a *Assistant) place(s *session, t *heardTurn, words string) error {
	switch {
	case words == "":
		return nil
	case !t.toModel, t.command && !t.tools && !t.Overlapped: // a delegation is discarded if its turn was a command
		return a.dictateTurn(s, t, words, "")
	}
	s.undrafted.Add(draft.Turn{Words: words, Started: t.Started, Ended: t.Ended, Echo: t.Overlapped, BeforeSend: t.endsInSend()}, s.draft.Text())
	return nil
}

// repliesToUs takes a turn that refuses what is pending, or replies to a question of ours that was on show when it began.
func (a *Assistant) repliesToUs(s *session, t *heardTurn) bool {
	facts := a.facts(s)
	asked := s.consent.Offer(facts).Request
	repeats := s.consent.Asked(t.Started, facts) && t.Body == "" && !asked.PicksLabels()
	switch {
	case t.Kind == grammar.Yes, t.Kind == grammar.Send && repeats && !asked.LeavesOutStep:
		t.answers = asked.Question != ""
		a.authorise(s, deferred(asked, t.Afterwards), t.grant(), t.outcome)
	case t.Kind == grammar.Doubtful && repeats:
		a.ask(s, deferred(asked, t.Afterwards), false, t.outcome)
	case t.Kind == grammar.No:
		t.answers = asked.Question != ""
		a.carryOut(s, s.consent.Revoke(t.Ended))
		a.conclude(s, t.outcome, notices.SendCancelled.Notice())
	case t.Kind == grammar.Refusal && s.consent.Refusable(t.Started):
		a.refuse(s, t)
	default:
		return false
	}
	return true
}

func (a *Assistant) refuse(s *session, t *heardTurn) {
	report := a.cancel(s, t.Ended)
	err := a.place(s, t, t.Body)
	switch {
	case err != nil:
		report = notices.Of(err)
	case report.Exists():
	case s.draft.Empty() && !s.undrafted.Any():
		report = notices.NothingToCancel.Notice()
	default:
		report = notices.SendCancelled.Notice()
	}
	a.conclude(s, t.outcome, report)
}

func (a *Assistant) sendByVoice(s *session, t *heardTurn, unseen bool) {
	if err := a.place(s, t, t.Body); err != nil {
		a.conclude(s, t.outcome, notices.Of(err))
		return
	}
	s.command.resumesAt = s.draft.Revision()
	g := t.grant()
	g.AfterWords = t.Body != "" || unseen
	a.authorise(s, deferred(s.wholeDraft(), t.Afterwards), g, t.outcome)
}

// nearMiss asks "send this?". A dictated phrase stays in the draft unless the answer is yes.
func (a *Assistant) nearMiss(s *session, t *heardTurn) {
	var err error
	var r consent.Request
	if t.toModel {
		err = a.place(s, t, t.Body)
		r = s.wholeDraft()
	} else {
		s.showCommand("")
		before, phrase := s.draft.Text(), strings.TrimPrefix(t.text, t.Body)
		err = a.dictateTurn(s, t, t.Body, phrase)
		r = s.wholeDraft()
		r.Text, r.LeavesOutStep = strings.TrimSuffix(r.Text, phrase), t.Step
		if t.Body == "" {
			r.Text = before
		}
	}
	if err != nil || t.Late || (draft.Blank(r.Text) && !s.undrafted.Any()) {
		a.conclude(s, t.outcome, notices.Of(err))
		return
	}
	g := t.grant()
	g.Unsure = true
	a.authorise(s, deferred(r, t.Afterwards), g, t.outcome)
}

// editByVoice carries out "scratch that", "clear the draft", "as I said it" and "hang up". A voice model may be too slow to be left with them.
func (a *Assistant) editByVoice(s *session, t *heardTurn) notices.Notice {
	switch {
	case t.Kind == grammar.HangUp:
		if active := a.Calls.Active(); active != nil && !t.Late && !t.Overlapped {
			active.End(notices.None)
		}
		return notices.None
	case s.draft.Times().ByModel.After(t.Started): // the model was quicker than the transcript
		return notices.None
	case t.toModel && t.Overlapped, a.mayBeEcho(t): // it may be our own voice, so the next send asks
		t.command = false
		return notices.Of(a.place(s, t, t.text))
	case t.Kind == grammar.AsSaid:
		return notices.DraftCorrected.Unless(a.putBack(s, 0, draft.BySpeech))
	case t.Kind == grammar.Undo && s.undrafted.DropLast():
		return notices.DraftUndone.Notice()
	case t.Kind == grammar.Undo:
		return notices.DraftUndone.Unless(a.undo(s, draft.BySpeech))
	}
	if draft.Blank(s.draft.Text()) {
		a.returnQueued(s) // it is all that the user can mean
	}
	return notices.DraftCleared.Unless(a.clear(s, draft.BySpeech))
}
