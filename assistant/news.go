package assistant

import (
	"time"

	"earshot/internal/notices"
	"earshot/internal/protocol"
)

// news is something that an agent has done and the user should know of.
type news struct {
	kind   protocol.News
	about  topic
	notice notices.Notice
	spoken string // for a voice model
}

// backgroundCodes say no more than that a session wants the user's eye.
var backgroundCodes = map[protocol.News]notices.Code{
	protocol.NewsFinished: notices.SessionFinished, protocol.NewsFailed: notices.SessionFailed, protocol.NewsWaiting: notices.SessionWaiting,
}

// report tells the focused session's news. Of another session it gives only the name, and keeps the rest for a visit.
func (a *Assistant) report(s *session, n news) {
	if s == a.focused {
		a.present(s, n)
		if a.modelFor(s) == nil && a.mayDisturb(s.info.Host) {
			a.alert(s, n.about, n.notice, *a.notice)
		}
		return
	}
	// A script's own runs of an agent end all day long, and are no news.
	if s.info.Headless && n.kind != protocol.NewsWaiting && !s.used {
		return
	}
	s.unseen = &n
	if !a.mayDisturb(s.info.Host) {
		return
	}
	result := backgroundCodes[n.kind].Noticef("%s", s.spokenName)
	if !a.awaitsUser() {
		a.Notify(result)
		a.notice.Draft = s.draftID
	}
	a.alert(s, n.about, n.notice, protocol.Notice{Code: result.Code, Text: result.Text(), Tone: result.Code.Tone(), At: time.Now()})
}

// awaitsUser reports whether the focused session waits to hear from the user. Another's news must not hide that.
func (a *Assistant) awaitsUser() bool {
	return a.hasOffer(a.focused) || a.notice != nil && a.notice.Draft == a.focused.draftID && a.notice.Tone == notices.ToneAttention
}

// tellOfSend says how a send ended. A session out of focus whose words did not arrive stays marked until it is visited.
func (a *Assistant) tellOfSend(s *session, result notices.Notice) {
	a.outdateNews(s, topicSend)
	if s == a.focused || !a.awaitsUser() {
		a.tell(s, result)
	}
	if s == a.focused || s.gone || !result.Failed() && result.Code != notices.SendReturned {
		return
	}
	s.unseen = &news{kind: protocol.NewsFailed, about: topicSend, notice: result, spoken: result.Code.English()}
	a.Alert(s.spokenName, protocol.Notice{Code: result.Code, Text: result.Code.Sentence(), Tone: result.Code.Tone(), At: time.Now()})
}

func (a *Assistant) present(s *session, n news) {
	a.tell(s, n.notice)
	a.announce(s, n.about, n.spoken)
}

// visit shows what a session that has just taken the focus had been keeping.
func (a *Assistant) visit(s *session) {
	if n := s.unseen; n != nil {
		s.unseen = nil
		a.present(s, *n)
		a.sayNews(s, n.about, n.notice, "")
	}
}

// outdateNews drops the mark of a session that the user has dealt with in its own window.
func (a *Assistant) outdateNews(s *session, about topic) {
	if s.unseen != nil && s.unseen.about == about {
		a.retract(s, backgroundCodes[s.unseen.kind])
		s.unseen = nil
	}
}

func (s *session) newsView() protocol.News {
	if s.unseen == nil {
		return ""
	}
	return s.unseen.kind
}
