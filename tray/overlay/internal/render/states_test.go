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

// inCall is a quiet call with an idle agent, changed by edit.
func inCall(edit func(s *protocol.Snapshot)) *protocol.Snapshot {
	s := &protocol.Snapshot{
		Call:    protocol.Call{State: protocol.CallConnected, Mode: protocol.ModeHold},
		Mic:     protocol.MicCall,
		Session: &protocol.Session{ID: "a", Name: "claude · uploader · main", State: protocol.SessionIdle},
		Send:    protocol.Send{State: protocol.SendIdle},
		Hotkeys: protocol.Hotkeys{Talk: "ctrl+alt+space"},
	}
	edit(s)
	return s
}

func sending(state protocol.SendState, draft string) *protocol.Snapshot {
	return inCall(func(s *protocol.Snapshot) {
		s.Draft = protocol.Draft{Text: draft, Revision: 7}
		s.Send = protocol.Send{State: state, Text: request, Since: noon.Add(-time.Second / 2), Until: noon.Add(time.Second)}
	})
}

func noticed(code notices.Code, tone notices.Tone, text string) *protocol.Snapshot {
	return inCall(func(s *protocol.Snapshot) {
		s.Call, s.Mic = protocol.Call{State: protocol.CallIdle}, protocol.MicFree
		s.Notice = &protocol.Notice{Code: code, Tone: tone, Text: text, At: noon}
	})
}

func asked(confirming bool, parts ...protocol.QuestionPart) *protocol.Snapshot {
	return inCall(func(s *protocol.Snapshot) {
		s.Session.State = protocol.SessionWaiting
		s.Question = &protocol.Question{ID: "q", Parts: parts, Confirming: confirming}
	})
}

func states() map[string]*protocol.Snapshot {
	database := protocol.QuestionPart{Text: "Which database should the cache use?", Options: []string{"SQLite", "PostgreSQL", "Keep it in memory"}}
	chosen := database
	chosen.Chosen = []string{"SQLite"}
	checks := protocol.QuestionPart{Text: "Which checks should run?", Multiple: true, Chosen: []string{"Lint"},
		Options: []string{"Lint", strings.Repeat("The whole integration suite, which takes a long time. ", 5), "单元测试"}}
	return map[string]*protocol.Snapshot{
		"empty": inCall(func(*protocol.Snapshot) {}),
		"enrolling": inCall(func(s *protocol.Snapshot) {
			s.Call, s.Mic = protocol.Call{State: protocol.CallIdle}, protocol.MicEnrolment
			s.Enrolment = &protocol.Enrolment{Phrase: "hey Earshot", Done: 2, Takes: 5, Level: 0.6}
		}),
		"connecting": inCall(func(s *protocol.Snapshot) { s.Call.State, s.Session, s.Hotkeys.Talk = protocol.CallConnecting, nil, "" }),
		"listening": inCall(func(s *protocol.Snapshot) {
			s.Call.Listening, s.Call.Level = true, 0.8
			s.Draft.Text, s.Transcript.User = request, "and keep the public API as it is"
		}),
		"language": inCall(func(s *protocol.Snapshot) {
			s.Draft.Text = "Show food, sir."
			s.Transcript.Readings = []protocol.Reading{{Language: "en", Text: s.Draft.Text}, {Language: "zh", Text: "修复测试。"}}
			s.Notice = &protocol.Notice{Code: notices.LanguageUnclear, Tone: notices.ToneAttention, Text: notices.LanguageUnclear.Sentence(), At: noon}
		}),
		"respelt": inCall(func(s *protocol.Snapshot) {
			s.Draft.Text = "请看 awaitPasted, then clear the cache and add a test to bucket_test.go for it."
			s.Draft.Respelt = []protocol.Respelling{{At: 3, Text: "awaitPasted"}, {At: 55, Text: "bucket_test.go"}}
			s.Transcript = protocol.Transcript{Command: "Change cash to cache.", Correction: &protocol.Correction{Heard: "cash", Written: "cache"}}
		}),
		"chinese": inCall(func(s *protocol.Snapshot) {
			s.Call.Transcribing, s.Session.CopyOnly = true, true
			s.Draft.Text = "请给上传客户端加上重试逻辑，使用 exponential backoff，最多重试五次。然后为 upload_client.go 的超时路径补一个测试（不要改公共接口）。"
		}),
		"cloud": inCall(func(s *protocol.Snapshot) {
			s.Call.Speaking, s.Call.Metered, s.Call.HalfDuplex, s.Call.Started = true, true, true, noon.Add(-83*time.Second)
			s.Call.Usage = protocol.Usage{InputTokens: 11200, OutputTokens: 1145, AudioSeconds: 64}
			s.Draft.Text = request
			s.Transcript = protocol.Transcript{User: "Can you add a test too?", Assistant: "I added the timeout test to the draft. Shall I put a cap on the number of retries as well?"}
		}),
		"crowded": inCall(func(s *protocol.Snapshot) {
			s.Call.Muted, s.Call.VoiceOnly, s.Session.CopyOnly, s.Session.State = true, true, true, protocol.SessionWaiting
			s.Session.Name = "opencode · a-very-long-folder-name · feature/an-even-longer-branch"
			s.Sessions = []protocol.Session{{ID: "b", State: protocol.SessionWaiting}, {ID: "c", State: protocol.SessionWaiting}}
		}),
		"quarantined": inCall(func(s *protocol.Snapshot) {
			s.Mic, s.Draft.Text = protocol.MicQuarantined, "bell\a escape\x1b[31m \u202eflipped\ttab ✓ 🙂 Привет\r\n"+strings.Repeat("/a_long_path", 9)
		}),
		"long":   inCall(func(s *protocol.Snapshot) { s.Draft.Text = longDraft }),
		"asking": sending(protocol.SendAsking, request+" send it"),
		"awaiting": func() *protocol.Snapshot {
			s := sending(protocol.SendAwaiting, request)
			s.Transcript = protocol.Transcript{User: "But keep the public API. Send it.", Command: "Send it."}
			s.Draft.Waiting = "But keep the public API."
			return s
		}(),
		"unconfirmed": inCall(func(s *protocol.Snapshot) { s.Draft.Text, s.Send.Unconfirmed = request, true }),
		"countdown":   sending(protocol.SendCountdown, request),
		"queued":      sending(protocol.SendQueued, request+" Then update the changelog."),
		"delivering":  sending(protocol.SendDelivering, request),
		"working": inCall(func(s *protocol.Snapshot) {
			s.Session.State, s.Plan = protocol.SessionWorking, &protocol.Plan{Step: "Write the retry loop", Done: 2, Total: 5}
			s.Notice = &protocol.Notice{Code: "SENT", Tone: notices.ToneSuccess, Text: "Sent to the agent.", At: noon}
		}),
		"done":       noticed("AGENT_DONE", notices.ToneSuccess, "Uploads now retry up to five times with backoff. I added a test for the timeout path, and all 48 tests pass."),
		"error":      noticed(notices.LiveAuthRequired, notices.ToneError, notices.LiveAuthRequired.Sentence()),
		"question":   asked(false, database),
		"confirming": asked(true, chosen),
		"parts":      asked(false, checks, database, database),
		"note": inCall(func(s *protocol.Snapshot) {
			s.Note = &protocol.Note{Text: "Upload retries\n- Back off exponentially\n- Keep the public API"}
		}),
	}
}
