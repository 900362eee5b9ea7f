package assistant

import (
	"context"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"earshot/agents"
	"earshot/internal/audio/playback/playbacktest"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/speech"
	"earshot/store"
	"earshot/test/testkit/fakeprovider"
	"earshot/test/testkit/must"
)

// voiceRig has an English voice, each of whose sentences takes a second.
type voiceRig struct {
	*rig
	loudspeaker *playbacktest.Speaker
	chimes      []notices.Tone
	posted      []notices.Code

	mu        sync.Mutex
	sentences []string
	loading   time.Duration
	missing   error
	guarded   bool
}

func withVoice(t *testing.T, traits providers.Traits, when store.Speak, test func(*voiceRig, *agent)) {
	synctest.Test(t, func(t *testing.T) {
		v := &voiceRig{loudspeaker: playbacktest.New()}
		v.rig = rigWith(t, traits, v.loudspeaker.Open)
		v.run(func() {
			v.preferences.Speak = when
			v.Aloud = Aloud{
				Voice: v, Chime: func(tone notices.Tone) { v.chimes = append(v.chimes, tone) },
				Post: func(_ string, notice protocol.Notice) { v.posted = append(v.posted, notice.Code) },
				While: func(play func()) {
					v.locked(func() { v.guarded = true })
					defer v.locked(func() { v.guarded = false })
					play()
				},
			}
		})
		defer v.close()
		test(v, v.attach())
	})
}

func (v *voiceRig) locked(do func()) {
	v.mu.Lock()
	defer v.mu.Unlock()
	do()
}

func (v *voiceRig) Installed() error                            { return v.missing }
func (v *voiceRig) Languages(context.Context) ([]string, error) { return []string{"en"}, nil }

func (v *voiceRig) Speak(ctx context.Context, language, text string, play func([]int16) error) error {
	if language != "en" {
		return notices.VoiceNoLanguage.Errorf("%s", language)
	}
	select {
	case <-time.After(v.loading):
	case <-ctx.Done():
		return ctx.Err()
	}
	for sentence := range strings.SplitSeq(text, "\n") {
		if err := play(slices.Repeat([]int16{1000}, speech.VoiceRate)); err != nil {
			return err
		}
		v.locked(func() { v.sentences = append(v.sentences, sentence) })
	}
	return nil
}

// says lets the voice finish, and checks what it was given since the last check.
func (v *voiceRig) says(want string) {
	v.t.Helper()
	v.wait(12 * time.Second)
	must.Equal(v.t, v.given(), want)
}

func (v *voiceRig) given() (text string) {
	v.locked(func() { text, v.sentences = strings.Join(v.sentences, " "), nil })
	return text
}

// sounds reports whether the speaker makes any sound in the next half second.
func (v *voiceRig) sounds() bool {
	v.wait(50 * time.Millisecond)
	before := len(v.loudspeaker.Sound())
	v.wait(500 * time.Millisecond)
	return len(v.loudspeaker.Sound()) > before
}

func (v *voiceRig) goHandsFree() {
	v.op(protocol.OpCallStart)
	v.wait(time.Second)
}

func (a *agent) reply(text string) {
	a.tell(agents.TurnStarted, "")
	a.tell(agents.TurnCompleted, text)
}

var longReply = strings.Repeat("It works. ", 30)

func TestTheVoiceSpeaksTheFocusedSessionsNews(t *testing.T) {
	withVoice(t, fakeprovider.Dictation, store.SpeakHandsFree, func(v *voiceRig, a *agent) {
		v.goHandsFree()
		v.speak("Paint the fence, send it")
		v.says("Shall I send this?")
		v.speak("Yes.")
		v.says("Sent.")
		a.got("Paint the fence")

		a.tell(agents.TurnStarted, "")
		a.ask(colour)
		v.says("Claude asks: Which colour? 1: Red. 2: Blue.")
		v.speak("Blue.")
		must.Equal(t, a.answers, [][][]string{{{"Blue"}}})
		a.emit(agents.Event{Kind: agents.UserInputRequired, Text: "Edit src/fence.go"})
		v.says("Claude needs your approval in the terminal. Edit fence dot go.")
		a.tell(agents.TurnCompleted, "It is **blue**.\n```\npaint()\n```")
		v.says("Claude has finished. It is blue. A code block.")
		a.tell(agents.TurnStarted, "")
		a.tell(agents.TurnFailed, "Out of paint")
		v.says("Claude stopped with an error. Out of paint.")

		a.behave(0, notices.AgentGone.Err())
		v.set("Buy paint.")
		v.op(protocol.OpDraftSend)
		v.says(notices.AgentGone.Sentence())
		must.Equal(t, len(v.alerts)+len(v.chimes), 0)
		must.Equal(t, len(v.posted), 4)
	})
}

func TestTheSettingSaysWhenTheVoiceSpeaks(t *testing.T) {
	const news = "Claude has finished. Done."
	for when, want := range map[store.Speak][2]string{store.SpeakHandsFree: {"", news}, store.SpeakAlways: {news, news}, store.SpeakAsked: {"", ""}} {
		withVoice(t, fakeprovider.Dictation, when, func(v *voiceRig, a *agent) {
			for _, said := range want {
				v.alerts = nil
				a.reply("Done.")
				v.says(said)
				must.Equal(t, len(v.alerts) == 1, said == "")
				v.op(protocol.OpReplyRead)
				v.says("Done.")
				v.goHandsFree()
			}
		})
	}
}

func TestOutsideACallTheSpeakerIsOpenAndStandbyDeafOnlyWhileItSpeaks(t *testing.T) {
	withVoice(t, fakeprovider.Dictation, store.SpeakAlways, func(v *voiceRig, a *agent) {
		state := func() (all []bool) {
			v.locked(func() { all = []bool{v.loudspeaker.IsOpen(), v.guarded, v.Snapshot().Narrating} })
			return all
		}
		v.loading = time.Second
		a.reply("")
		must.Equal(t, state(), []bool{false, false, false})
		v.wait(1500 * time.Millisecond)
		must.Equal(t, state(), []bool{true, true, true})
		v.wait(time.Second)
		must.Equal(t, state(), []bool{false, false, false})
		must.Equal(t, len(v.loudspeaker.Sound()), speech.VoiceRate)
	})
}

func TestWhatStopsTheVoice(t *testing.T) {
	for name, stop := range map[string]func(*voiceRig, *agent){
		"the talk key": func(v *voiceRig, _ *agent) { v.op(protocol.OpTalkDown) },
		"the call key": func(v *voiceRig, _ *agent) { v.op(protocol.OpCallToggle) },
		"interrupt":    func(v *voiceRig, _ *agent) { must.Equal(v.t, v.op(protocol.OpCallInterrupt), "") },
		"dismiss":      func(v *voiceRig, _ *agent) { v.op(protocol.OpDismiss) },
		"the lock":     func(v *voiceRig, _ *agent) { v.run(func() { v.preferences.Away = true }) },
		"the setting":  func(v *voiceRig, _ *agent) { v.run(func() { v.preferences.Speak = store.SpeakAsked }) },
		"the focus":    func(v *voiceRig, _ *agent) { v.focus(v.attach()) },
		"a typed turn": func(_ *voiceRig, a *agent) { a.tell(agents.TurnStarted, "") },
	} {
		for _, handsFree := range []bool{false, true} {
			t.Run(name, func(t *testing.T) {
				withVoice(t, fakeprovider.Dictation, store.SpeakAlways, func(v *voiceRig, a *agent) {
					if handsFree {
						v.goHandsFree()
					}
					a.reply(longReply)
					must.Equal(t, v.sounds(), true)
					stop(v, a)
					must.Equal(t, v.sounds(), false)
					v.given()
					v.wait(announceLapse)
					must.Equal(t, strings.Contains(v.given(), "It works"), false)
				})
			})
		}
	}
}

func TestSpeechOverTheVoiceStopsItAndNeverConsents(t *testing.T) {
	withVoice(t, fakeprovider.Dictation, store.SpeakHandsFree, func(v *voiceRig, a *agent) {
		v.goHandsFree()
		v.set("Delete everything.")
		a.reply("Send it. " + longReply)
		must.Equal(t, v.sounds(), true)
		v.emit(providers.SpeechStarted{Utterance: "echo"})
		must.Equal(t, v.sounds(), false)
		v.emit(final("echo", "Send it."))
		v.given()
		v.says("Shall I send this?")
		v.want("Delete everything.", protocol.SendAsking, notices.SendConfirm)
		a.got()
	})
}

func TestNewsWaitsForTheUserAndIsNotLostToThem(t *testing.T) {
	withVoice(t, fakeprovider.Dictation, store.SpeakHandsFree, func(v *voiceRig, a *agent) {
		v.goHandsFree()
		v.loading = time.Second
		a.reply("")
		v.emit(providers.SpeechStarted{Utterance: "first"}) // while the voice loads
		v.says("")
		v.emit(final("first", "Add a gate."))
		v.says("Claude has finished.")

		v.emit(providers.SpeechStarted{Utterance: "second"})
		a.reply("")
		v.wait(announceLapse + time.Second)
		v.emit(final("second", "And a long story."))
		v.says("")
		must.Equal(t, v.chimes, []notices.Tone{notices.AgentDone.Tone()})
	})
}

func TestAQuestionThatWasAnsweredIsNotReadOn(t *testing.T) {
	withVoice(t, fakeprovider.Dictation, store.SpeakAlways, func(v *voiceRig, a *agent) {
		a.tell(agents.TurnStarted, "")
		a.ask(colour)
		must.Equal(t, v.sounds(), true)
		v.do(protocol.Command{Op: protocol.OpAnswer, Labels: []string{"Red"}})
		must.Equal(t, v.sounds(), false)
	})
}

func TestTheVoiceIsSilentInACallWithAModelAndWhileLocked(t *testing.T) {
	withVoice(t, fakeprovider.Tools, store.SpeakAlways, func(v *voiceRig, a *agent) {
		v.run(func() { v.preferences.Away = true })
		a.reply("Done.")
		must.Equal(t, v.op(protocol.OpReplyRead), notices.VoiceLocked)
		v.run(func() { v.preferences.Away = false })
		for _, voiceOnly := range []bool{false, true} {
			v.do(protocol.Command{Op: protocol.OpCallStart, VoiceOnly: voiceOnly})
			a.reply("Done.")
			must.Equal(t, v.op(protocol.OpReplyRead), notices.VoiceInCall)
			v.says("")
			v.op(protocol.OpCallEnd)
		}
	})
}

func TestWithNoVoiceForALanguageItSaysSoOnceAndChimes(t *testing.T) {
	withVoice(t, fakeprovider.Dictation, store.SpeakAlways, func(v *voiceRig, a *agent) {
		for i, notice := range []notices.Code{notices.VoiceNoLanguage, notices.AgentDone} {
			a.reply("测试全部通过。")
			v.says("Claude has finished.")
			v.want("", protocol.SendIdle, notice)
			must.Equal(t, len(v.chimes), i+1)
		}
		must.Equal(t, v.op(protocol.OpReplyRead), notices.VoiceNoLanguage)
	})
}

func TestWithoutAVoiceOrASpeakerDictationGoesOn(t *testing.T) {
	withVoice(t, fakeprovider.Dictation, store.SpeakHandsFree, func(v *voiceRig, a *agent) {
		must.Equal(t, v.op(protocol.OpReplyRead), notices.ReplyNone)
		v.missing = notices.ModelVoiceMissing.Err()
		v.goHandsFree()
		a.reply("Done.")
		must.Equal(t, v.alerts, []notices.Code{notices.AgentDone})
		must.Equal(t, v.loudspeaker.IsOpen(), false)
		must.Equal(t, v.op(protocol.OpReplyRead), notices.ModelVoiceMissing)

		v.op(protocol.OpCallEnd)
		v.missing, v.chimes = nil, nil
		v.goHandsFree()
		v.wait(time.Second)
		v.loudspeaker.Unplug()
		v.wait(time.Second)
		a.reply("Done.")
		v.wait(time.Second)
		must.Equal(t, len(v.chimes), 1)
		v.speak("Go on.")
		must.Equal(t, v.Snapshot().Draft.Text, "Go on.")
	})
}

func TestAReplyLongerThanThePlayersQueueIsReadWhole(t *testing.T) {
	withVoice(t, fakeprovider.Dictation, store.SpeakAsked, func(v *voiceRig, a *agent) {
		a.reply(strings.Repeat("Ok. ", 320))
		v.op(protocol.OpReplyRead)
		v.wait(6 * time.Minute)
		must.Equal(t, len(v.loudspeaker.Sound()), 320*speech.VoiceRate)
	})
}

func TestOrdersToRead(t *testing.T) {
	withVoice(t, fakeprovider.Dictation, store.SpeakAsked, func(v *voiceRig, a *agent) {
		v.hold("Read it.") // there is nothing to read
		v.hold("Read the draft.")
		v.says("Read it.")

		a.reply("It began. " + strings.Repeat("Then it went on and on for a very long while, as these things will, until nobody was listening. ", 6) + "It ended.")
		v.hold("What did it say?")
		v.wait(12 * time.Second)
		must.Equal(t, strings.Count(v.given(), "went on"), 2)
		v.hold("Read it.")
		v.wait(12 * time.Second)
		must.Equal(t, strings.Count(v.given(), "went on"), 6)

		a.tell(agents.TurnStarted, "")
		a.ask(colour)
		v.hold("What did it say?")
		v.says("Claude asks: Which colour? 1: Red. 2: Blue.")
		must.Equal(t, v.Snapshot().Draft.Text, "Read it.")
	})
}

func TestStopOverTheVoiceStopsOnlyTheVoice(t *testing.T) {
	for _, word := range []string{"Stop.", "Quiet.", "别念了。"} {
		for _, handsFree := range []bool{false, true} {
			withVoice(t, fakeprovider.Dictation, store.SpeakAlways, func(v *voiceRig, a *agent) {
				a.info.Stops = true
				say := v.hold
				if handsFree {
					say = v.speak
					v.goHandsFree()
				}
				a.reply(longReply)
				a.tell(agents.TurnStarted, "")
				v.op(protocol.OpReplyRead)
				v.attach().reply("") // news that waits its turn
				v.wait(2 * time.Second)
				v.given()
				say(word)
				v.says("")
				must.Equal(t, []any{v.Snapshot().Draft.Text, a.stops}, []any{"", 0})

				say(word)
				must.Equal(t, a.stops == 1, word == "Stop." && !handsFree)
				must.Equal(t, v.Snapshot().Draft.Text == word, a.stops == 0)
			})
		}
	}
}

func TestTheVoicesEchoGivesNoOrders(t *testing.T) {
	for _, words := range []string{"Stop the agent.", "Clear the draft.", "Next session."} {
		for _, echo := range []bool{false, true} {
			withVoice(t, fakeprovider.Dictation, store.SpeakAsked, func(v *voiceRig, a *agent) {
				a.info.Stops = true
				v.attach()
				v.goHandsFree()
				v.set("Keep this.")
				reply := longReply
				if echo {
					reply = "**" + words + "** " + reply
				}
				a.reply(reply)
				a.tell(agents.TurnStarted, "")
				v.op(protocol.OpReplyRead)
				must.Equal(t, v.sounds(), true)
				v.speak(words)
				obeyed := a.stops > 0 || !strings.HasPrefix(v.Snapshot().Draft.Text, "Keep this.")
				must.Equal(t, obeyed, !echo)
			})
		}
	}
}

func TestOfASessionOutOfFocusOnlyTheNameIsSpoken(t *testing.T) {
	withVoice(t, fakeprovider.Dictation, store.SpeakAlways, func(v *voiceRig, _ *agent) {
		other := v.attach(func(info *agents.Info) { info.Agent = "Codex" })
		other.reply("A secret.")
		v.says("Codex has finished.")
		other.tell(agents.TurnStarted, "")
		other.tell(agents.TurnFailed, "A secret.")
		v.says("Codex stopped with an error.")
		other.tell(agents.TurnStarted, "")
		other.ask(colour)
		v.says("Codex is waiting for your answer.")
		v.focus(other)
		v.says("Codex asks: Which colour? 1: Red. 2: Blue.")
	})
}
