package render

import (
	"strings"
	"time"

	"earshot/internal/view"
)

var noon = time.Date(2030, 1, 1, 12, 0, 0, 0, time.UTC)

const request = "Add retries with exponential backoff to the upload client, and cover the timeout path with a test."

var longDraft = string([]rune(strings.Repeat("Rename the parser, 然后把所有的测试都跑一遍。", 1000))[:24000])

// inCall is a quiet call with an idle agent, changed by edit.
func inCall(edit func(s *view.Snapshot)) *view.Snapshot {
	s := &view.Snapshot{
		Call:    view.Call{State: view.CallConnected, Mode: view.ModeHold},
		Mic:     view.MicCall,
		Session: &view.Session{ID: "a", Name: "claude · uploader · main", State: view.SessionIdle},
		Send:    view.Send{State: view.SendIdle},
		Hotkeys: view.Hotkeys{Talk: "ctrl+alt+space"},
	}
	edit(s)
	return s
}

func sending(state view.SendState, draft string) *view.Snapshot {
	return inCall(func(s *view.Snapshot) {
		s.Draft = view.Draft{Text: draft, Revision: 7}
		s.Send = view.Send{State: state, Text: request, Since: noon.Add(-time.Second / 2), Until: noon.Add(time.Second)}
	})
}

func noticed(code view.Code, tone view.Tone, text string) *view.Snapshot {
	return inCall(func(s *view.Snapshot) {
		s.Call, s.Mic = view.Call{State: view.CallIdle}, view.MicFree
		s.Notice = &view.Notice{Code: code, Tone: tone, Text: text, At: noon}
	})
}

func asked(confirming bool, parts ...view.QuestionPart) *view.Snapshot {
	return inCall(func(s *view.Snapshot) {
		s.Session.State = view.SessionWaiting
		s.Question = &view.Question{ID: "q", Parts: parts, Confirming: confirming}
	})
}

func states() map[string]*view.Snapshot {
	database := view.QuestionPart{Text: "Which database should the cache use?", Options: []string{"SQLite", "PostgreSQL", "Keep it in memory"}}
	chosen := database
	chosen.Chosen = []string{"SQLite"}
	checks := view.QuestionPart{Text: "Which checks should run?", Multiple: true, Chosen: []string{"Lint"},
		Options: []string{"Lint", strings.Repeat("The whole integration suite, which takes a long time. ", 5), "单元测试"}}
	return map[string]*view.Snapshot{
		"empty": inCall(func(*view.Snapshot) {}),
		"enrolling": inCall(func(s *view.Snapshot) {
			s.Call, s.Mic = view.Call{State: view.CallIdle}, view.MicEnrolment
			s.Enrolment = &view.Enrolment{Phrase: "hey Earshot", Done: 2, Takes: 5, Level: 0.6}
		}),
		"connecting": inCall(func(s *view.Snapshot) { s.Call.State, s.Session, s.Hotkeys.Talk = view.CallConnecting, nil, "" }),
		"listening": inCall(func(s *view.Snapshot) {
			s.Call.Listening, s.Call.Level = true, 0.8
			s.Draft.Text, s.Transcript.User = request, "and keep the public API as it is"
		}),
		"chinese": inCall(func(s *view.Snapshot) {
			s.Call.Transcribing, s.Session.CopyOnly = true, true
			s.Draft.Text = "请给上传客户端加上重试逻辑，使用 exponential backoff，最多重试五次。然后为 upload_client.go 的超时路径补一个测试（不要改公共接口）。"
		}),
		"cloud": inCall(func(s *view.Snapshot) {
			s.Call.Speaking, s.Call.Metered, s.Call.HalfDuplex, s.Call.Started = true, true, true, noon.Add(-83*time.Second)
			s.Call.Usage = view.Usage{InputTokens: 11200, OutputTokens: 1145, AudioSeconds: 64}
			s.Draft.Text = request
			s.Transcript = view.Transcript{User: "Can you add a test too?", Assistant: "I added the timeout test to the draft. Shall I put a cap on the number of retries as well?"}
		}),
		"crowded": inCall(func(s *view.Snapshot) {
			s.Call.Muted, s.Call.VoiceOnly, s.Session.CopyOnly, s.Session.State = true, true, true, view.SessionWaiting
			s.Session.Name = "opencode · a-very-long-folder-name · feature/an-even-longer-branch"
			s.Sessions = []view.Session{{ID: "b", State: view.SessionWaiting}, {ID: "c", State: view.SessionWaiting}}
		}),
		"quarantined": inCall(func(s *view.Snapshot) {
			s.Mic, s.Draft.Text = view.MicQuarantined, "bell\a escape\x1b[31m \u202eflipped\ttab ✓ 🙂 Привет\r\n"+strings.Repeat("/a_long_path", 9)
		}),
		"long":   inCall(func(s *view.Snapshot) { s.Draft.Text = longDraft }),
		"asking": sending(view.SendAsking, request+" send it"),
		"awaiting": func() *view.Snapshot {
			s := sending(view.SendAwaiting, request)
			s.Transcript = view.Transcript{User: "But keep the public API. Send it.", Command: "Send it."}
			s.Draft.Waiting = "But keep the public API."
			return s
		}(),
		"unconfirmed": inCall(func(s *view.Snapshot) { s.Draft.Text, s.Send.Unconfirmed = request, true }),
		"countdown":   sending(view.SendCountdown, request),
		"queued":      sending(view.SendQueued, request+" Then update the changelog."),
		"delivering":  sending(view.SendDelivering, request),
		"working": inCall(func(s *view.Snapshot) {
			s.Session.State, s.Plan = view.SessionWorking, &view.Plan{Step: "Write the retry loop", Done: 2, Total: 5}
			s.Notice = &view.Notice{Code: "SENT", Tone: view.ToneSuccess, Text: "Sent to the agent.", At: noon}
		}),
		"done":       noticed("AGENT_DONE", view.ToneSuccess, "Uploads now retry up to five times with backoff. I added a test for the timeout path, and all 48 tests pass."),
		"error":      noticed(view.LiveAuthRequired, view.ToneError, view.LiveAuthRequired.Sentence()),
		"question":   asked(false, database),
		"confirming": asked(true, chosen),
		"parts":      asked(false, checks, database, database),
		"note": inCall(func(s *view.Snapshot) {
			s.Note = &view.Note{Text: "Upload retries\n- Back off exponentially\n- Keep the public API"}
		}),
	}
}
