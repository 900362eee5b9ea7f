package assistant

import (
	"earshot/internal/notices"
	"earshot/store"
)

// soundEnd tells a user who may not be looking that a hands-free call is over, and why. The cause is the notice on show.
// A chime is enough if the user hung up, or if nothing was ever said, as after a false wake.
func (c *conversation) soundEnd() {
	a, s := c.assistant, c.assistant.focused
	switch {
	case !c.cause.Exists(), c.cause.Code == notices.CallIdleEnded && c.last == nil && c.heard == "":
		if a.Aloud.Chime != nil {
			a.Aloud.Chime(notices.ToneInfo)
		}
	case a.Preferences().Speak != store.SpeakAsked && a.cannotSpeak() == nil && a.hasVoice():
		a.queueRemark(&remark{
			session: s, topic: topicNote, script: script{ourWords(c.cause.Code.Sentence())}, tone: a.notice.Tone, ofCallEnd: true,
			current: func() bool { return a.Calls.Active() == nil },
		})
		a.Aloud.Post(s.spokenName, *a.notice)
	default:
		a.Alert(s.spokenName, *a.notice)
	}
}
