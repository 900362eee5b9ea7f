package assistant

import (
	"encoding/json"
	"fmt"
	"os"
	"testing"
	"time"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/store"
	"earshot/test/testkit/fakeprovider"
	"earshot/test/testkit/must"
)

// textModel is a call on the user's own text model.
var textModel = func() providers.Traits {
	traits := fakeprovider.Offline
	traits.OwnVoice = true
	return traits
}()

var modelGone = providers.ModelFailed{Notice: notices.ChatFailed.Notice()}

func TestWordsReachTheDraftOnceWhileTheModelIsDown(t *testing.T) {
	for _, handsFree := range []bool{false, true} {
		withAgent(t, textModel, func(r *rig, a *agent) {
			say := r.hold
			if handsFree {
				say = r.speak
				r.op(protocol.OpCallStart)
				r.wait(time.Second)
			}
			say("Open the file.")
			r.want("", protocol.SendIdle, "")
			r.emit(providers.ModelFailed{Notice: notices.ChatSlow.Notice()}, modelGone)
			r.want("Open the file.", protocol.SendIdle, notices.ChatSlow)
			r.wait(3 * time.Second)

			say("Fix X. Send it.")
			r.emit(modelGone)
			r.want("Open the file. Fix X.", protocol.SendCountdown, notices.ChatSlow)
			a.got()
			r.wait(5 * time.Second)
			a.got("Open the file. Fix X.")

			say("Hello.")
			r.emit(providers.ReplyText{Reply: "back", Text: "Hello."}, providers.ReplyDone{Reply: "back"})
			r.set("")
			r.wait(3 * time.Second)
			say("Er, add a test.")
			must.Equal(t, r.Snapshot().Draft.Text, "")
			r.tool("update_working_draft", fmt.Sprintf(`{"draft":"Add a test.","revision":%d}`, r.Snapshot().Draft.Revision))
			r.op(protocol.OpCallEnd)
			r.wait(time.Second)
			must.Equal(t, r.Snapshot().Draft.Text, "Add a test.")
		})
	}
}

func TestATextModelIsRemindedOfItsOwnDraft(t *testing.T) {
	withAgent(t, textModel, func(r *rig, _ *agent) {
		r.hold("Add a test.")
		r.tool("update_working_draft", `{"draft":"Add a test."}`)
		r.emit(providers.ReplyText{Reply: "r", Text: "Done."}, providers.ReplyDone{Reply: "r"})
		must.Equal(t, r.seen().Informed, []string{`The draft is now at revision 1 (data): "Add a test."`})
	})
}

func TestTheVoiceReadsOnRequestInACallWithATextModel(t *testing.T) {
	for _, handsFree := range []bool{false, true} {
		withVoice(t, textModel, store.SpeakAlways, func(v *voiceRig, a *agent) {
			say := v.hold
			if handsFree {
				say = v.speak
				v.goHandsFree()
			}
			v.set("Fix the test.")
			say("Read the draft.")
			v.says("Fix the test.")

			a.reply("All green.")
			v.says("") // news is the call's to announce
			before := len(v.seen().Interrupts)
			say("Read it.")
			must.Equal(t, len(v.seen().Interrupts), before+2) // the second stops the model from answering those words
			v.says("All green.")

			must.Equal(t, v.op(protocol.OpReplyRead), "")
			must.Equal(t, v.sounds(), true)
			v.emit(providers.ReplyText{Reply: "r", Text: "Sent."})
			must.Equal(t, v.sounds(), false) // the two never speak at once
			must.Equal(t, v.Snapshot().Draft.Text, "Fix the test.")
		})
	}
}

func TestTheToolsThatLlamaIsOfferedAreOurs(t *testing.T) {
	withAgent(t, textModel, func(r *rig, _ *agent) {
		r.hold("Hello.")
		ours, err := json.MarshalIndent(r.provider.Last().Setup.Tools, "", "\t")
		must.Equal(t, err, nil)
		const file = "../providers/chat/testdata/tools.json"
		if kept, _ := os.ReadFile(file); string(kept) != string(ours)+"\n" {
			t.Errorf("%s must hold:\n%s", file, ours)
		}
	})
}
