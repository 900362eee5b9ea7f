package render

import (
	"strings"
	"time"

	"earshot/internal/notices"
	"earshot/internal/protocol"
)

var noon = time.Date(2030, 1, 1, 12, 0, 0, 0, time.UTC)

const request = "Add retries with exponential backoff to the upload client, and cover the timeout path with a test."

var longDraft = string([]rune(strings.Repeat("Rename the parser, 然后把所有的测试都跑一遍。", 1000))[:24000])

// dictating is the time between two holds of the talk key, with an idle agent, changed by edit.
func dictating(edit func(s *protocol.Snapshot)) *protocol.Snapshot {
	s := &protocol.Snapshot{
		Call:     protocol.Call{State: protocol.CallConnected, Mode: protocol.ModeHold, Route: protocol.Route{Dictation: true}},
		Mic:      protocol.MicCall,
		Sessions: []protocol.Session{{ID: "a", Name: "claude · uploader · main", State: protocol.SessionIdle}},
		Send:     protocol.Send{State: protocol.SendIdle},
		Hotkeys:  protocol.Hotkeys{Talk: "ctrl+alt+space"},
	}
	s.Session = &s.Sessions[0]
	edit(s)
	return s
}

func working(edit func(s *protocol.Snapshot)) *protocol.Snapshot {
	return dictating(func(s *protocol.Snapshot) {
		s.Session.State, s.Session.CanStop = protocol.SessionWorking, true
		edit(s)
	})
}

var cloud = protocol.Route{AudioHost: "api.openai.com", AudioLeaves: true}

func notice(code notices.Code, detail string) *protocol.Notice {
	return &protocol.Notice{Code: code, Tone: code.Tone(), Text: code.Noticef("%s", detail).Text(), At: noon}
}

func replied(last protocol.AgentReply) *protocol.Snapshot {
	return dictating(func(s *protocol.Snapshot) {
		s.LastReply, s.Notice, s.Transcript.Command = &last, notice(notices.AgentDone, "Done."), "Send it."
	})
}

const longReply = "Uploads now retry up to five times, with **exponential backoff**. The limit is a constant in `client.go`.\n\n## Changes\n" +
	"- `upload/client.go` wraps each request in the new retry loop.\n- `upload/backoff.go` doubles the wait and adds jitter.\n" +
	"- I could not run the integration suite, which needs a server.\n- The public API is as it was.\n\n" +
	"```go\nfor try := range maxTries {\n    wait(backoff(try))\n}\n```\n\nI also renamed two helpers and sorted the imports. " +
	"The changelog has a new line under Unreleased.\n\n✅ 46 tests pass. ❌ Two tests still fail."

// viewOf is the Input for a state.
func viewOf(name string, s *protocol.Snapshot) Input {
	in := Input{Snapshot: s, Now: noon, Welcome: strings.HasPrefix(name, "welcome"), Reply: ReplySummary}
	if name == "reply-whole" {
		in.Reply = ReplyWhole
	}
	return in
}

func sending(state protocol.SendState, draft string) *protocol.Snapshot {
	return dictating(func(s *protocol.Snapshot) {
		s.Draft = protocol.Draft{Text: draft, Revision: 7}
		s.Send = protocol.Send{State: state, Text: request, Since: noon.Add(-time.Second / 2), Until: noon.Add(time.Second)}
	})
}

func noticed(code notices.Code) *protocol.Snapshot {
	return dictating(func(s *protocol.Snapshot) { s.Notice = notice(code, "") })
}

func asked(confirming bool, parts ...protocol.QuestionPart) *protocol.Snapshot {
	return dictating(func(s *protocol.Snapshot) {
		s.Session.State = protocol.SessionWaiting
		s.Question = &protocol.Question{ID: "q", Parts: parts, Confirming: confirming}
	})
}

const longHost, longFolder = "build-server-07.eu-west.internal", "customer-billing-reconciliation-service"

// onHost has two sessions on a remote, of which the focused one was at work when last heard of.
func onHost(host, folder string, offline bool, draft string) *protocol.Snapshot {
	return working(func(s *protocol.Snapshot) {
		s.Session.Name, s.Session.Host, s.Session.Offline, s.Draft.Text = host+": Claude · "+folder+" · main", host, offline, draft
		s.Sessions = append(s.Sessions, protocol.Session{ID: "b", SpokenName: "Codex on " + host, Host: host, Offline: offline},
			protocol.Session{ID: "c", SpokenName: "Codex"})
	})
}

func states() map[string]*protocol.Snapshot {
	database := protocol.QuestionPart{Text: "Which database should the cache use?", Options: []string{"SQLite", "PostgreSQL", "Keep it in memory"},
		Descriptions: []string{"One file and no server", "Wipes the existing data", ""}, FreeText: true}
	chosen := database
	chosen.Chosen = []string{"SQLite"}
	checks := protocol.QuestionPart{Text: "Which checks should run?", Multiple: true, Chosen: []string{"Lint"},
		Options: []string{"Lint", strings.Repeat("The whole integration suite, which takes a long time. ", 5), "单元测试"}}
	others := []protocol.Session{
		{ID: "b", SpokenName: "docs", News: protocol.NewsFinished}, {ID: "c", SpokenName: "billing", State: protocol.SessionWaiting},
		{ID: "d", SpokenName: "web app", News: protocol.NewsFailed}, {ID: "e", SpokenName: "parser", State: protocol.SessionWorking},
		{ID: "f", SpokenName: "a very long name for a session"}, {ID: "g", SpokenName: "last"},
	}
	return map[string]*protocol.Snapshot{
		"pill-remote":         onHost("devbox", "uploader", false, ""),
		"pill-remote-offline": onHost("devbox", "uploader", true, ""),
		"pill-remote-long":    onHost(longHost, longFolder, true, ""),
		"remote":              onHost("devbox", "uploader", false, request),
		"remote-offline":      onHost("devbox", "uploader", true, request),
		"remote-long":         onHost(longHost, longFolder, false, request),
		"remote-long-offline": onHost(longHost, longFolder, true, request),
		"pill-listening":      dictating(func(s *protocol.Snapshot) { s.Call.Listening, s.Call.Level = true, 0.8 }),
		"pill-hands-free":     dictating(func(s *protocol.Snapshot) { s.Call.Listening, s.Call.Mode = true, protocol.ModeHandsFree }),
		"pill-cloud": dictating(func(s *protocol.Snapshot) {
			s.Call.Route, s.Call.Listening, s.Call.Metered, s.Call.Started, s.Session.Name = cloud, true, true, noon, "pi · docs"
		}),
		"pill-sent":    working(func(s *protocol.Snapshot) { s.Notice, s.Transcript.Command = notice(notices.Sent, ""), "Send it." }),
		"pill-working": working(func(s *protocol.Snapshot) { s.Plan = &protocol.Plan{Step: "Write the retry loop", Done: 2, Total: 5} }),
		"pill-news":    working(func(s *protocol.Snapshot) { s.Sessions = append(s.Sessions, others[0], others[3]) }),
		"pill-other-waits": dictating(func(s *protocol.Snapshot) {
			s.Sessions, s.Notice = append(s.Sessions, others[1]), notice(notices.SessionWaiting, "codex · billing · main")
		}),
		"pill-waiting":   dictating(func(s *protocol.Snapshot) { s.Session.State = protocol.SessionWaiting }),
		"pill-cancelled": noticed(notices.SendCancelled),
		"pill-cleared":   noticed(notices.DraftCleared),
		"welcome":        dictating(func(s *protocol.Snapshot) { s.Session, s.Sessions = nil, nil }),
		"welcome-no-key": dictating(func(s *protocol.Snapshot) { s.Hotkeys.Talk = "" }),
		"welcome-key-taken": dictating(func(s *protocol.Snapshot) {
			s.Hotkeys.Talk, s.Notice = "", notice(notices.HotkeyTaken, "ctrl+alt+space")
			s.KeyOffer = &protocol.KeyOffer{Setting: "hotkey.talk", Taken: "ctrl+alt+space", Free: "ctrl+shift+space"}
		}),
		"pill-latched": dictating(func(s *protocol.Snapshot) { s.Call.Listening, s.Call.Latched = true, true }),
		"help": dictating(func(s *protocol.Snapshot) {
			s.Hotkeys.Talk, s.Notice = "rightalt", notice(notices.Help, "send it")
			s.Help = []protocol.Hint{{Say: "send it", Does: "Sends the draft"}, {Say: "switch to docs", Does: "Moves to another session and raises its window"}}
		}),
		"scripts": dictating(func(s *protocol.Snapshot) {
			s.Draft.Text = "أضف إعادة المحاولة إلى upload.go ثم شغّل ٣ اختبارات.\nתקן את הבדיקה של main.go (פעמיים).\n" +
				"अपलोड क्लाइंट में पुनः प्रयास जोड़ें। ที่นี่เพิ่มการทดสอบ\n修复测试 テスト 테스트 ✅ ❌ ⚠️ 👩🏽‍💻 🇯🇵 a->b"
		}),
		"approval": dictating(func(s *protocol.Snapshot) {
			s.Session.State, s.Notice = protocol.SessionWaiting, notice(notices.AgentApproval, "Bash: rm -rf build && make test")
		}),
		"sessions": working(func(s *protocol.Snapshot) {
			s.Sessions, s.Draft.Text, s.Plan = append(s.Sessions, others...), "Use jitter too.", &protocol.Plan{Step: "Write the retry loop", Done: 2, Total: 5}
			s.Queue = []protocol.Queued{{ID: "1", Text: request}, {ID: "2", Text: "Then update the changelog."}}
		}),
		"steering": working(func(s *protocol.Snapshot) {
			s.Draft.Text = "Use jitter too."
			s.Send = protocol.Send{State: protocol.SendCountdown, Text: s.Draft.Text, As: protocol.AsSteering, Since: noon, Until: noon.Add(time.Second)}
		}),
		"command": dictating(func(s *protocol.Snapshot) {
			s.Draft.Text, s.Send = "Use jitter too.", protocol.Send{State: protocol.SendAsking, Text: "/compact", As: protocol.AsCommand}
		}),
		"reply-read": dictating(func(s *protocol.Snapshot) {
			s.LastReply, s.Narrating = &protocol.AgentReply{Text: "All 48 tests pass."}, true
		}),
		"reply-short":    replied(protocol.AgentReply{Text: "Done. All 48 tests pass."}),
		"reply-long":     replied(protocol.AgentReply{Text: longReply}),
		"reply-whole":    replied(protocol.AgentReply{Text: longReply}),
		"reply-question": replied(protocol.AgentReply{Text: "The retries are in. Shall I commit them?", Question: "Shall I commit them?"}),
		"reply-failed":   replied(protocol.AgentReply{Text: "The model is overloaded.", Failed: true}),
		"enrolling": dictating(func(s *protocol.Snapshot) {
			s.Call, s.Mic = protocol.Call{State: protocol.CallIdle}, protocol.MicEnrolment
			s.Enrolment = &protocol.Enrolment{Phrase: "hey Earshot", Done: 2, Takes: 5, Level: 0.6}
		}),
		"pill-starting": dictating(func(s *protocol.Snapshot) { s.Call.State, s.Session, s.Sessions = protocol.CallConnecting, nil, nil }),
		"listening": dictating(func(s *protocol.Snapshot) {
			s.Call.Listening, s.Call.Level = true, 0.8
			s.Draft.Text, s.Transcript.User = request, "and keep the public API as it is"
		}),
		"language": dictating(func(s *protocol.Snapshot) {
			s.Draft.Text = "Show food, sir."
			s.Transcript.Readings = []protocol.Reading{{Language: "en", Text: s.Draft.Text}, {Language: "zh", Text: "修复测试。"}}
			s.Notice = &protocol.Notice{Code: notices.LanguageUnclear, Tone: notices.ToneAttention, Text: notices.LanguageUnclear.Sentence(), At: noon}
		}),
		"respelt": dictating(func(s *protocol.Snapshot) {
			s.Draft.Text = "请看 awaitPasted, then clear the cache and add a test to bucket_test.go for it."
			s.Draft.Respelt = []protocol.Respelling{{At: 3, Text: "awaitPasted"}, {At: 55, Text: "bucket_test.go"}}
			s.Transcript = protocol.Transcript{Command: "Change cash to cache.", Correction: &protocol.Correction{Heard: "cash", Written: "cache"}}
		}),
		"chinese": dictating(func(s *protocol.Snapshot) {
			s.Call.Transcribing, s.Session.CopyOnly = true, true
			s.Draft.Text = "请给上传客户端加上重试逻辑，使用 exponential backoff，最多重试五次。然后为 upload_client.go 的超时路径补一个测试（不要改公共接口）。"
		}),
		"cloud": dictating(func(s *protocol.Snapshot) {
			s.Call.Speaking, s.Call.Metered, s.Call.HalfDuplex, s.Call.Started = true, true, true, noon.Add(-83*time.Second)
			s.Call.Route = cloud
			s.Call.Usage = protocol.Usage{InputTokens: 11200, OutputTokens: 1145, AudioSeconds: 64}
			s.Draft.Text = request
			s.Transcript = protocol.Transcript{User: "Can you add a test too?", Assistant: "I added the timeout test to the draft. Shall I put a cap on the number of retries as well?"}
		}),
		"crowded": dictating(func(s *protocol.Snapshot) {
			s.Call.Muted, s.Call.VoiceOnly, s.Session.CopyOnly, s.Session.State = true, true, true, protocol.SessionWaiting
			s.Session.Name = "opencode · a-very-long-folder-name · feature/an-even-longer-branch"
			s.Sessions, s.Call.Route = others, cloud
		}),
		"quarantined": dictating(func(s *protocol.Snapshot) {
			s.Mic, s.Draft.Text = protocol.MicQuarantined, "bell\a escape\x1b[31m \u202eflipped\ttab ✓ 🙂 Привет\r\n"+strings.Repeat("/a_long_path", 9)
		}),
		"long":   dictating(func(s *protocol.Snapshot) { s.Draft.Text = longDraft }),
		"asking": sending(protocol.SendAsking, request+" send it"),
		"awaiting": func() *protocol.Snapshot {
			s := sending(protocol.SendAwaiting, request)
			s.Transcript = protocol.Transcript{User: "But keep the public API. Send it.", Command: "Send it."}
			s.Draft.Waiting = "But keep the public API."
			return s
		}(),
		"unconfirmed": dictating(func(s *protocol.Snapshot) { s.Draft.Text, s.Send.Unconfirmed = request, true }),
		"countdown":   sending(protocol.SendCountdown, request),
		"queued": working(func(s *protocol.Snapshot) {
			s.Draft.Text, s.Queue = "Then update the changelog.", []protocol.Queued{{ID: "1", Text: request}}
			s.Send = protocol.Send{State: protocol.SendQueued, Text: request}
		}),
		"delivering":       sending(protocol.SendDelivering, request),
		"error":            noticed(notices.LiveMicLost),
		"error-no-model":   dictating(func(s *protocol.Snapshot) { s.Notice = notice(notices.ModelMissing, "") }),
		"error-with-draft": dictating(func(s *protocol.Snapshot) { s.Notice, s.Draft.Text = notice(notices.LiveMicLost, ""), request }),
		"question":         asked(false, database),
		"confirming":       asked(true, chosen),
		"parts":            asked(false, checks, database, database),
		"note": dictating(func(s *protocol.Snapshot) {
			s.Note = &protocol.Note{Text: "Upload retries\n- Back off exponentially\n- Keep the public API"}
		}),
	}
}
