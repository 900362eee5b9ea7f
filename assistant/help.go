package assistant

import (
	"slices"
	"strings"

	"earshot/assistant/draft"
	"earshot/internal/i18n"
	"earshot/internal/protocol"
)

// hints lists what can be said now, the likeliest first. A voice model is not told another session's name.
func (a *Assistant) hints(s *session, forModel bool) (hints []protocol.Hint) {
	add := func(applies bool, say, does string) {
		if applies {
			hints = append(hints, protocol.Hint{Say: say, Does: does})
		}
	}
	hasDraft, asked := !draft.Blank(s.draft.Text()), s.question()
	add(asked != nil && len(asked.question.Parts[0].Options) > 0, i18n.T("the first one"), i18n.T("answers; an option's name does too"))
	add(asked != nil && asked.takesOwnWords(), i18n.T("your answer, then “send it”"), i18n.T("answers in your own words"))
	add(!hasDraft && asked == nil, i18n.T("your request, then “send it”"), i18n.T("drafts it and sends it"))
	add(hasDraft && asked == nil, i18n.T("send it"), i18n.T("sends the draft"))
	add(s.working, i18n.T("send it afterwards"), i18n.T("queues the draft until the agent has finished"))
	add(s.working && s.info.Stops, i18n.T("stop the agent"), i18n.T("interrupts its turn"))
	add(len(s.consent.Queue()) > 0, i18n.T("cancel"), i18n.T("puts what is queued back into the draft"))
	add(hasDraft, i18n.T("change X to Y"), i18n.T("corrects a misheard word"))
	add(hasDraft, i18n.T("correction: X to Y"), i18n.T("replaces words that sound different"))
	add(hasDraft, i18n.T("scratch that"), i18n.T("undoes the last change"))
	add(hasDraft, i18n.T("clear the draft"), i18n.T("empties it"))
	reads := a.cannotSpeak() == nil
	add(reads && (asked != nil || s.replyText() != ""), i18n.T("read it"), i18n.T("reads the agent's question or whole reply aloud"))
	add(reads && hasDraft, i18n.T("read the draft"), i18n.T("reads it aloud"))
	add(hasDraft, i18n.T("copy that"), i18n.T("puts the draft on the clipboard"))
	add(hasDraft, i18n.T("type it"), i18n.T("types the draft at the cursor"))
	add(len(a.history.requests) > 0, i18n.T("bring back the last one"), i18n.T("puts your last request into the draft"))
	if len(a.sessions) > 1 {
		add(forModel, i18n.T("next session"), i18n.T("goes to that session"))
		add(!forModel, i18n.Tf("switch to %s", a.next().spokenName), i18n.T("goes to that session"))
		add(true, i18n.T("who needs me"), i18n.T("goes to the session that waits"))
	}
	if commands := s.observed.Commands; len(commands) > 0 && !s.working {
		// People try the example, so it is not "clear" if there is another.
		example := commands[max(0, slices.Index(commands, "compact"))]
		add(true, i18n.Tf("slash %s", example), i18n.Tf("runs one of: %s", strings.Join(commands, i18n.T(", "))))
	}
	return hints
}

func (a *Assistant) helpView(s *session) []protocol.Hint {
	if !a.helping {
		return nil
	}
	return a.hints(s, false)
}

// helpText is the hints for a terminal or a voice model.
func (a *Assistant) helpText(s *session, forModel bool) (text string) {
	for _, hint := range a.hints(s, forModel) {
		text += "\n" + hint.Say + ": " + hint.Does
	}
	return text
}
