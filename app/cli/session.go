package cli

import (
	"earshot/app/cli/console"
	"earshot/internal/i18n"
	"earshot/internal/protocol"
)

type sessionCmd struct {
	List   sessionListCmd   `cmd:"" help:"List the sessions; * marks the focused one."`
	Focus  sessionFocusCmd  `cmd:"" help:"Focus a session."`
	Switch sessionSwitchCmd `cmd:"" help:"Focus a session and raise its window."`
	Next   plainCmd         `cmd:"" op:"session.next" help:"Focus the next session."`
}

type sessionArg struct {
	ID string `arg:"" complete:":session" help:"The session, as 'earshot session list' names it."`
}

type sessionListCmd struct{ jsonFlag }

func (c sessionListCmd) Run() error {
	snapshot, err := currentSnapshot()
	if err != nil {
		return err
	}
	type listed struct {
		protocol.Session
		Focused bool `json:"focused"`
	}
	var sessions []listed
	for _, s := range snapshot.Sessions {
		sessions = append(sessions, listed{s, snapshot.Session != nil && snapshot.Session.ID == s.ID})
	}
	if sessions == nil && !c.JSON {
		return console.Print(i18n.T("No sessions. Run `earshot setup` once and then start your agent, or have your editor start it as `earshot acp -- AGENT`."))
	}
	return printList(sessions, c.jsonFlag, func(s listed) []string {
		return []string{when(s.Focused, "*"), s.ID, s.Name, commaList(describeSession(s.Session), when(s.SpokenName != "", i18n.Tf("called “%s”", s.SpokenName)))}
	})
}

var sessionWords = map[protocol.SessionState]string{
	protocol.SessionIdle: i18n.Mark("idle"), protocol.SessionWorking: i18n.Mark("working"), protocol.SessionWaiting: i18n.Mark("waiting"),
}

var newsWords = map[protocol.News]string{
	protocol.NewsFinished: i18n.Mark("has finished"), protocol.NewsFailed: i18n.Mark("has failed"), protocol.NewsWaiting: i18n.Mark("needs you"),
}

func describeSession(s protocol.Session) string {
	return commaList(when(!s.Gone && !s.Offline, i18n.T(sessionWords[s.State])), when(s.Gone, i18n.T("exited")), when(s.Offline, i18n.T("offline")),
		i18n.T(newsWords[s.News]), when(s.CopyOnly, i18n.T("copy only")), when(s.HasDraft, i18n.T("has a draft")))
}

type sessionFocusCmd struct{ sessionArg }

func (c sessionFocusCmd) Run() error {
	return tell(protocol.Command{Op: protocol.OpSessionFocus, ID: c.ID})
}

type sessionSwitchCmd struct{ sessionArg }

func (c sessionSwitchCmd) Run() error {
	return tell(protocol.Command{Op: protocol.OpSessionSwitch, ID: c.ID})
}

type answerCmd struct {
	Labels []string `arg:"" name:"label" help:"The options to pick, by label or by number. Quote a label that has spaces."`
}

func (c answerCmd) Run() error {
	return tell(protocol.Command{Op: protocol.OpAnswer, Labels: c.Labels})
}
