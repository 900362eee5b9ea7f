package grammar

import "testing"

func TestAnOrderIsAWholeTurn(t *testing.T) {
	for want, turns := range map[OrderKind][]string{
		Stop: {
			"Stop.", "STOP!", "No, stop.", "Wait, stop it.", "Stop, stop.", "Okay, stop now, please.", "停下", "停止。",
			"Stop stop stop.", "Stop. Stop!", "No no no, stop.", "No no stop.", "Whoa, stop.", "Stop right there.", "停停停", "停，停，停。", "先停一下",
		},
		StopAgent: {"Stop the agent.", "Please stop Claude.", "Codex, stop!", "停止智能体", "Stop the agent. Stop!", "Stop, stop the agent."},
		Switch:    {"Switch to Codex.", "Um, switch back to the API session.", "切换到 Codex", "切回 Claude"},
		Next:      {"Next session.", "Switch to the next session.", "下一个会话"},
		Needy:     {"Who needs me?", "who's waiting", "谁需要我？"},
		Copy:      {"Copy that.", "Copy the draft to the clipboard, please."},
		Type:      {"Type it.", "Now type that out.", "打出来"},
		Slash:     {"Slash compact.", "Slash, clear.", "/compact", "Slash compact?"},
		Recall:    {"Bring back the last one.", "找回上一条"},
		Help:      {"Help.", "What can I say?", "帮助"},
		ReadReply: {"Read it.", "Okay, read it all, please.", "Read me the whole reply.", "读一下", "讀一下回復。"},
		Repeat:    {"What did it say?", "Say that again.", "它说了什么？"},
		ReadDraft: {"Read the draft.", "Read it back to me.", "读一下草稿", "把草稿念给我听。"},
		Quiet:     {"Quiet.", "Okay, stop talking.", "That's enough.", "安静", "别念了。"},
		NoOrder: {
			"Read it and fix it.", "Read the draft RFC.", "Don't read it.", "What did it say in the log?", "Quiet the warnings.", "读一下这个文件",
			"Don't stop.", "Stop?", "Stop the server.", "Stop the agent when it is done.", "Then stop.", `"Stop"`, "Stop...", "别停", "不要停止",
			"Stop. Type it.", "Stop, stop the server.", "Whoa.", "Copy this.", "Type this.", "复制这个", "恢复上一个", "Bring back the previous one.",
			"No stop", "Copy that file.", "Copy that. Then rename it.", "Type it as a string.", "Don't type it.", "Type: it", "Help me.", "Switch to.",
			"Switch to Codex. Fix it.", "Slash.", "Bring back the last one that worked.", "Who needs me to review it?", "", "Okay.",
		},
	} {
		for _, turn := range turns {
			if got := OrderIn(turn).Kind; got != want {
				t.Errorf("%q is order %d, want %d", turn, got, want)
			}
		}
	}
}

func TestSendItAfterwards(t *testing.T) {
	for turn, want := range map[string]Kind{
		"Send it afterwards.": Send, "Okay, send it, afterwards.": Send, "Send it when it's done.": Send, "Queue it.": Send, "完成后再发送": Send,
		"Add a test. Send it afterwards.": Doubtful, "Should I send it afterwards?": Doubtful, "Don't send it afterwards.": Refusal,
		"Send it afterwards to the logger.": Dictation, "Queue it in Redis.": Dictation,
	} {
		got := Read(turn, Situation{HasDraft: true, AgentBusy: true, Pending: want == Refusal})
		if got.Kind != want || got.Afterwards != (want == Send || want == Doubtful) {
			t.Errorf("%q is %+v, want %v", turn, got, want)
		}
	}
}
