package assistant

import (
	"testing"
	"time"

	"earshot/agents"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/test/testkit/fakeprovider"
	"earshot/test/testkit/must"
)

// holdUnclear is a hold that may have been English or Chinese.
func (r *rig) holdUnclear(english, chinese string) {
	r.emit(providers.Transcript{Utterance: r.press(), Text: english, Final: true, Unsure: true,
		Readings: [2]providers.Reading{{Language: "en", Text: english}, {Language: "zh", Text: chinese}}})
}

func TestAnUnclearLanguageIsAskedAboutAndLosesNothing(t *testing.T) {
	for answer, want := range map[string][]string{
		"The second one.": {"Fix it. 修复测试。", "zh"}, "第一个": {"Fix it. Show food.", "en"}, "Add a test.": {"Fix it. Show food. Add a test."},
		"Chinese.": {"Fix it. 修复测试。", "zh"}, "英文": {"Fix it. Show food.", "en"}, "German.": {"Fix it. Show food. German."},
	} {
		withAgent(t, fakeprovider.Dictation, func(r *rig, _ *agent) {
			r.hold("Fix it.")
			r.holdUnclear("Show food.", "修复测试。")
			r.want("Fix it. Show food.", protocol.SendIdle, notices.LanguageUnclear)
			must.Equal(t, len(r.Snapshot().Transcript.Readings), 2)
			r.hold(answer)
			must.Equal(t, append([]string{r.Snapshot().Draft.Text}, r.expected...), want)
			must.Equal(t, len(r.Snapshot().Transcript.Readings), 0)
		})
	}
}

func TestTheOtherReadingCannotSend(t *testing.T) {
	withAgent(t, fakeprovider.Dictation, func(r *rig, a *agent) {
		r.hold("Fix it.")
		r.holdUnclear("Far song.", "发送")
		r.do(protocol.Command{Op: protocol.OpDraftLanguage, Text: "zh"})
		r.want("Fix it.", protocol.SendAsking, notices.SendConfirm)
		r.wait(time.Minute)
		a.got()
	})
}

func TestTheOtherReadingKeepsATextThatTheFirstCalledBack(t *testing.T) {
	withAgent(t, fakeprovider.Dictation, func(r *rig, a *agent) {
		r.hold("Don't push.")
		a.tell(agents.TurnStarted, "")
		r.hold("Send it.")
		r.holdUnclear("Scratch that.", "修复测试。")
		r.hold("The second one.")
		must.Equal(t, r.Snapshot().Draft.Text, "Don't push. 修复测试。")
	})
}

func TestALanguageCannotBeChosenOverAnEdit(t *testing.T) {
	withAgent(t, fakeprovider.Dictation, func(r *rig, _ *agent) {
		r.holdUnclear("Show food.", "修复测试。")
		r.set("My own words.")
		must.Equal(t, r.do(protocol.Command{Op: protocol.OpDraftLanguage, Text: "zh"}), notices.LanguageNotAsked)
		must.Equal(t, r.Snapshot().Draft.Text, "My own words.")
	})
}
