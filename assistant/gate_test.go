package assistant

import (
	"strings"
	"testing"
	"time"

	"earshot/assistant/consent"
	"earshot/assistant/draft"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/test/testkit/fakeprovider"
	"earshot/test/testkit/must"
)

const task = "Fix the login test."

func TestACommandSendsTheDraftOnce(t *testing.T) {
	for _, words := range []string{"Send it.", "Okay, send it please!", "发送", "提交吧。", "Ship it.", "法送", "¡Envíalo!", "送信"} {
		withAgent(t, fakeprovider.Dictation, func(r *rig, a *agent) {
			r.preferences.SendPhrases = []string{"ship it"}
			r.preferences.Languages = []string{"ja"}
			r.hold(words)
			r.want("", protocol.SendIdle, notices.DraftEmpty)
			r.hold(task)
			r.hold(words)
			r.want("", protocol.SendIdle, notices.Sent)
			r.hold(words)
			r.want("", protocol.SendIdle, notices.DraftEmpty)
			a.got(task)
			r.op(protocol.OpDraftUndo)
			must.Equal(t, r.Snapshot().Draft.Text, task)
		})
	}
}

func TestWhatIsNoCommandSendsNothing(t *testing.T) {
	for words, added := range map[string]string{
		"Don't send it yet.": "", "先别发送": "", "Okay, wait.": "", "Yes.": " Yes.", "提交代码": " 提交代码",
		"Noch nicht. Senden.": "", "线别发送": "",
		"Send a request to the API.": " Send a request to the API.", "Send it to the logger.": " Send it to the logger.",
	} {
		withAgent(t, fakeprovider.Dictation, func(r *rig, a *agent) {
			r.hold(task)
			r.hold(words)
			r.wait(time.Minute)
			a.got()
			must.Equal(t, r.Snapshot().Draft.Text, task+added)
		})
	}
}

func TestTheCountdown(t *testing.T) {
	for name, cancel := range map[string]func(*rig){
		"nothing":  nil,
		"talk key": func(r *rig) { r.op(protocol.OpTalkDown) },
		"click":    func(r *rig) { r.op(protocol.OpDraftCancel) },
		"edit":     func(r *rig) { r.set("Another.") },
		"hang-up":  func(r *rig) { r.op(protocol.OpCallEnd) },
		"focus":    func(r *rig) { r.focus(r.attach()) },
		"question": func(r *rig) { r.agents[0].ask(colour) },
	} {
		t.Run(name, func(t *testing.T) {
			withAgent(t, fakeprovider.Dictation, func(r *rig, a *agent) {
				r.hold(task + " Send it.")
				r.wait(consent.CountdownTime - 100*time.Millisecond)
				r.want(task, protocol.SendCountdown, "")
				if cancel == nil {
					r.wait(100 * time.Millisecond)
					a.got(task)
					return
				}
				cancel(r)
				r.wait(time.Minute)
				a.got()
				must.Equal(t, r.Snapshot().Sessions[0].HasDraft, true)
			})
		})
	}
}

func TestAPauseAfterSendItLosesNoWord(t *testing.T) {
	const whole = task + " Send it to the logger."
	for name, say := range map[string]func(*rig){
		"during the countdown": func(r *rig) {
			r.speak("Send it.")
			r.speak("To the logger.")
		},
		"before the command is transcribed": func(r *rig) {
			r.emit(providers.SpeechStarted{Utterance: "a"}, providers.SpeechStopped{Utterance: "a"})
			r.wait(time.Second)
			r.emit(providers.SpeechStarted{Utterance: "b"}, final("a", "Send it."), final("b", "to the logger."))
		},
	} {
		t.Run(name, func(t *testing.T) {
			withAgent(t, fakeprovider.Dictation, func(r *rig, a *agent) {
				r.op(protocol.OpCallStart)
				r.speak(task)
				say(r)
				r.wait(time.Minute)
				a.got()
				must.Equal(t, r.Snapshot().Draft.Text, whole)
			})
		})
	}
}

func TestATrailingPhraseAsks(t *testing.T) {
	const said = "Fix the login test, send it."
	for name, c := range map[string]struct {
		reply func(*rig)
		sent  []string
		left  string
	}{
		"yes":        {func(r *rig) { r.hold("Yes.") }, []string{"Fix the login test"}, ""},
		"click":      {func(r *rig) { r.op(protocol.OpDraftSend) }, []string{"Fix the login test"}, ""},
		"no":         {func(r *rig) { r.hold("No.") }, nil, said},
		"other turn": {func(r *rig) { r.hold("Today."); r.hold("Yes.") }, nil, said + " Today. Yes."},
		"too late":   {func(r *rig) { r.wait(consent.AskLapse); r.hold("Yes.") }, nil, said + " Yes."},
	} {
		t.Run(name, func(t *testing.T) {
			withAgent(t, fakeprovider.Dictation, func(r *rig, a *agent) {
				r.hold(said)
				r.want(said, protocol.SendAsking, notices.SendConfirm)
				c.reply(r)
				r.wait(time.Minute)
				a.got(c.sent...)
				must.Equal(t, r.Snapshot().Draft.Text, c.left)
			})
		})
	}
}

func TestAStaleDraftAndAnUnfinishedTranscriptAsk(t *testing.T) {
	withAgent(t, fakeprovider.Dictation, func(r *rig, a *agent) {
		r.set(task)
		r.emit(providers.Transcript{Utterance: r.press(), Text: "Send it", Final: true, Unsure: true})
		r.want(task, protocol.SendAsking, notices.SendConfirm)
		r.wait(consent.StaleDraft)
		r.hold("Send it.")
		r.want(task, protocol.SendAsking, notices.SendConfirm)
		a.got()
		r.hold("Yes, please.")
		a.got(task)
	})
}

func TestTurnsAreJudgedInCaptureOrder(t *testing.T) {
	withAgent(t, fakeprovider.Dictation, func(r *rig, a *agent) {
		first, second := r.press(), r.press()
		r.emit(final(second, "Send it."), final(first, task))
		r.want(task, protocol.SendCountdown, "")
		r.wait(consent.CountdownTime)
		a.got(task)
	})
}

func TestAClickSendsOnlyWhatWasSeen(t *testing.T) {
	withAgent(t, fakeprovider.Dictation, func(r *rig, a *agent) {
		r.set("Old.")
		seen := r.Snapshot().Draft.Revision
		r.set(task)
		must.Equal(t, r.do(protocol.Command{Op: protocol.OpDraftSend, Revision: seen}), notices.DraftChanged)

		pending := r.press()
		r.op(protocol.OpDraftSend)
		r.emit(final(pending, "Quickly."))
		r.want(task+" Quickly.", protocol.SendAsking, notices.SendConfirm)
		a.got()
	})
}

func TestDraftCommandsAndLimit(t *testing.T) {
	withAgent(t, fakeprovider.Dictation, func(r *rig, _ *agent) {
		must.Equal(t, r.op(protocol.OpDraftUndo), notices.NothingToUndo)
		r.hold(task)
		r.hold("清空草稿")
		r.want("", protocol.SendIdle, notices.DraftCleared)
		r.hold("撤销")
		r.want(task, protocol.SendIdle, notices.DraftUndone)

		full := strings.Repeat("长", draft.Limit)
		must.Equal(t, r.set(full+"长"), notices.DraftTooLong)
		must.Equal(t, r.set(full), "")
		r.hold("More.")
		r.want(full, protocol.SendIdle, notices.DraftTooLong)
		must.Equal(t, r.Snapshot().Transcript.User, "More.")
	})
}

func TestHangUpByVoice(t *testing.T) {
	withAgent(t, fakeprovider.Dictation, func(r *rig, _ *agent) {
		r.op(protocol.OpCallStart)
		r.speak(task)
		r.speak("Hang up.")
		r.wait(time.Second)
		r.want(task, protocol.SendIdle, "")
		must.Equal(t, r.device.IsOpen(), false)
	})
}
