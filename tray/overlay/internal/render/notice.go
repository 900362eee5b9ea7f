package render

import (
	"image/color"
	"strings"
	"time"

	"earshot/assets"
	"earshot/assets/shape"
	"earshot/internal/i18n"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/tray/internal/front"
)

const sentLife = 1500 * time.Millisecond

// modelScreens names the screen of the settings page that downloads what a notice misses, for a user with no terminal open.
var modelScreens = map[notices.Code]string{
	notices.ModelMissing: "speech", notices.LanguageNotHeard: "speech", notices.ModelVoiceMissing: "audio", notices.ModelWakeMissing: "wake",
}

// TellsOfReply reports whether the snapshot's notice is about its last reply.
func TellsOfReply(s *protocol.Snapshot) bool {
	if s.Notice == nil || s.LastReply == nil {
		return false
	}
	switch s.Notice.Code {
	case notices.AgentDone, notices.AgentPaused, notices.AgentFailed, notices.SendReturned:
		return true
	}
	return s.Notice.Code == notices.AgentQuestion && s.Question == nil && s.LastReply.Question != ""
}

// freshNotice leaves out what a card shows already, which would only cover more of the agent's window.
func (l *layout) freshNotice() *protocol.Notice {
	s := l.Snapshot
	notice, until := front.FreshNotice(s, l.Now)
	if notice == nil {
		return nil
	}
	l.redrawAt(until)
	switch notice.Code {
	case notices.Ready, notices.Help:
		return nil
	case notices.SessionFinished, notices.SessionFailed, notices.SessionWaiting: // its chip has the name
		return &protocol.Notice{Code: notice.Code, Tone: notice.Tone, Text: notice.Code.Sentence()}
	case notices.AgentDone, notices.AgentFailed:
		if s.LastReply != nil {
			return nil
		}
	case notices.AgentPaused, notices.SendReturned:
		if s.LastReply != nil {
			return &protocol.Notice{Code: notice.Code, Tone: notice.Tone, Text: notice.Code.Sentence()}
		}
	case notices.AgentQuestion:
		if s.Question != nil || TellsOfReply(s) {
			return nil
		}
	case notices.HotkeyTaken:
		if l.offeringKey() {
			return nil
		}
	case notices.Sent: // it soon gives way to what the agent is doing
		if briefly := notice.At.Add(sentLife); l.Now.Before(briefly) {
			l.redrawAt(briefly)
		} else if front.AgentIs(s, protocol.SessionWorking) {
			return nil
		}
	case notices.SendConfirm:
		if s.Send.State == protocol.SendAsking {
			return nil
		}
	case notices.SendWaiting:
		if len(s.Queue) > 0 && notice.Text == notice.Code.Sentence() {
			return nil
		}
	}
	return notice
}

func (l *layout) toneOf(notice *protocol.Notice) (color.RGBA, *shape.Shape) {
	switch notice.Tone {
	case notices.ToneSuccess:
		return l.green, &checkSymbol
	case notices.ToneAttention:
		return l.amber, &alertSymbol
	case notices.ToneError:
		return l.red, &alertSymbol
	default:
		return l.blue, &infoSymbol
	}
}

// notice has its sentence, then any detail, and for a failure the code to search for.
func (l *layout) notice() {
	const left = textLeft + symbolSize + gap
	notice := l.freshNotice()
	if notice == nil {
		return
	}
	sentence, detail := notice.Text, ""
	if rest, found := strings.CutPrefix(sentence, notice.Code.Sentence()); found && notice.Tone != notices.ToneError && rest != sentence {
		sentence, detail = notice.Code.Sentence(), strings.TrimSpace(rest)
	}
	hue, figure := l.toneOf(notice)
	l.card(l.tint(hue), func() {
		l.badge(textLeft, l.y+1, symbolSize, figure, hue)
		l.passage("notice", sentence, left, plainType, l.bright, 5, false)
		if notice.Code == notices.AgentApproval && detail != "" {
			l.y += 4
			l.passage("detail", detail, left, monoType, l.bright, 6, false)
		} else {
			l.passage("detail", detail, left, plainType, l.dim, 5, false)
		}
		if notice.Tone == notices.ToneError {
			l.text(left, l.y+1, string(notice.Code), codeType, hue)
			l.y += codeType.leading
		}
		if screen, missing := modelScreens[notice.Code]; missing {
			l.buttonsBefore(textRight+3, l.y+2, 28, control{i18n.T(assets.TextGetModel), l.primary(), protocol.Command{Op: protocol.OpPanelOpen, ID: screen}})
			l.y += 30
		}
	})
}
