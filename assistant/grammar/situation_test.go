package grammar

import (
	"strings"
	"testing"
)

func TestAReplyOverAnEmptyDraftIsTheRequest(t *testing.T) {
	check(t, idle, []row{
		{"Yes, go ahead. Send it.", Send, "Yes, go ahead."},
		{"Yes, do it. Okay, send it.", Send, "Yes, do it."},
		{"No. Send it.", Send, "No."},
		{"Looks good. Thanks. Send it.", Send, "Looks good. Thanks."},
		{"No, undo that. Send it.", Send, "No, undo that."},
		{"Run it. Send it.", Send, "Run it."},
		{"可以。发送。", Send, "可以。"},
		{"执行吧。发送。", Send, "执行吧。"},
		{"Yes, do it, send it", Doubtful, "Yes, do it"},
		{"yes go ahead send it", Doubtful, "yes go ahead"},
		{"Yes. Submit.", Doubtful, "Yes."},
		{"Okay. Send it.", Doubtful, "Okay."},
		{"Wait. No. Send it.", Doubtful, "Wait. No."},
		{"Okay, send it.", Send, ""},
		{"Um. Please send it.", Send, ""},
		{"Go ahead and send it.", Send, ""},
		{"Yes. Send it. No, wait.", Refusal, "Yes."},
	})
	check(t, Situation{Asked: true}, []row{{"Yes, send it.", Send, ""}})
}

func TestACommandNeedsSomethingToActOn(t *testing.T) {
	for _, c := range []struct {
		turns         string
		with          Situation
		kind, without Kind
	}{
		{"Yes.|Okay.|对", Situation{Asked: true}, Yes, Dictation},
		{"No.|不要", Situation{Asked: true}, No, Dictation},
		{"No.|Stop.|Don't do that.|Cancel that.|Not now.|Not yet.|Don't submit it.|不要提交|先别提交|算了", Situation{Pending: true}, Refusal, Dictation},
		{"Undo.|No, undo that.|撤销", Situation{CanUndo: true}, Undo, Dictation},
		{"Scratch that.|Strike that.", Situation{CanUndo: true}, Undo, Undo},
		{"Delete the draft.|删除草稿", Situation{HasDraft: true}, Clear, Dictation},
		{"Clear the draft.|清空草稿", Situation{HasDraft: true}, Clear, Clear},
		{"Stop listening.|End the call.|结束通话", Situation{InCall: true}, HangUp, Dictation},
		{"Hang up.|挂断", Situation{InCall: true}, HangUp, HangUp},
		{"Keep that.|No, keep that, please.|Keep those words.|保留|保留这句吧", Situation{CanKeep: true}, Keep, Dictation},
		{"As I said it.|No, write it the way I said it, please.|Just as I said.|按我说的|照我说的写吧。|不对，改回原话", Situation{Respelt: true}, AsSaid, Dictation},
		{"Do it as I said it.|As I said, use tabs.|As I said it?|Not as I said it.|按我说的做|不要按我说的写", Situation{Respelt: true}, Dictation, Dictation},
		{"Keep that file.|Don't keep that.|Continue.|Yes.", drafting, Dictation, Dictation},
	} {
		for turn := range strings.SplitSeq(c.turns, "|") {
			check(t, c.with, []row{{turn, c.kind, ""}})
			check(t, idle, []row{{turn, c.without, ""}})
		}
	}
}

func TestARefusalBesideDictationCancelsAndKeepsTheRestriction(t *testing.T) {
	check(t, pending, []row{
		{"Prepare the pull request. But don't submit it.", Refusal, whole},
		{"Build the email. Don't send it.", Refusal, whole},
		{"Add a test. Don't submit it.", Refusal, whole},
		{"log the payload but don't send it", Refusal, whole},
		{"But don't submit it.", Refusal, whole},
		{"修复错误。不要提交。", Refusal, whole},
		{"Don't send it yet, I want to add something.", Refusal, whole},
		{"Wait, use Postgres instead.", Refusal, whole},
		{"Add a test. Wait.", Refusal, "Add a test."},
		{"Don't send it to the logger.", Refusal, whole},
		{"Also add a test.", Dictation, ""},
	})
}

func TestStepTellsTaskTextFromAnImperfectCommand(t *testing.T) {
	for want, turns := range map[bool]string{
		true: "Fill in the form. Submit.|Build the request. Sign it. Send it.|Rename the button. Send.|Build it, send it|Fix it. Then send it.|" +
			"If it works. Send it.|Fix the bug. Add a test. Update the docs. Send it.|Run it.|提交一下|可以提交了|帮我提交|加一个测试。提交吧。",
		false: "Fix the test, send it|Sent it.|Ship it.|Send it?|Fix the test. Send it to Claude.|Fix the test. Can you send it?|执行|加一个测试，发送",
	} {
		for turn := range strings.SplitSeq(turns, "|") {
			if got := Read(turn, drafting); got.Kind != Doubtful || got.Step != want {
				t.Errorf("Read(%q) = %+v, want Doubtful with Step %v", turn, got, want)
			}
		}
	}
}

func TestRemark(t *testing.T) {
	for want, turns := range map[bool]string{
		true:  "Yes.|No, thanks.|Thank you.|Hello there.|Okay, great.|That's all.|Bye.|你好|好的，谢谢",
		false: "Continue.|Go ahead.|Stop.|Yes, use tabs.|Hello world.|No tests.|继续",
	} {
		for turn := range strings.SplitSeq(turns, "|") {
			if got := Read(turn, idle); got.Kind != Dictation || got.Remark != want {
				t.Errorf("Read(%q) = %+v, want Dictation with Remark %v", turn, got, want)
			}
		}
	}
}

func TestARestrictionBeforeASendStaysInTheRequest(t *testing.T) {
	for turn, body := range map[string]string{
		"Prepare the pull request. But don't submit it. Send it.": "Prepare the pull request. But don't submit it.",
		"Prepare the pull request but don't submit it, send it.":  "Prepare the pull request but don't submit it",
		"Fix the parser. Nothing else. Send it.":                  "Fix the parser. Nothing else.",
		"修复测试。不要提交。发送。":                                           "修复测试。不要提交。",
		"不要提交。发送。":                                                "不要提交。",
	} {
		if got := Read(turn, idle); got.Kind != Doubtful && got.Kind != Send || got.Body != body {
			t.Errorf("%q is read as %+v", turn, got)
		}
	}
}

func TestAPendingSendIsRefusedInManyWords(t *testing.T) {
	for _, turn := range []string{"Don't send that one.", "Cancel the request.", "Wait wait don't send it I made a mistake", "撤回", "取消掉"} {
		if Read(turn, pending).Kind != Refusal || Read(turn, drafting).Kind != Dictation {
			t.Errorf("%q is read as %+v, and with nothing pending as %+v", turn, Read(turn, pending), Read(turn, drafting))
		}
	}
}
