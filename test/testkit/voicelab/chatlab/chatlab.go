// Package chatlab is a strict chat server, with a recogniser and a voice that the test scripts through the same Call.
// A chat server only ever answers, so a Reply with no request to answer goes nowhere.
package chatlab

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"sync"

	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/speech"
	"earshot/test/testkit/chatmodel"
	"earshot/test/testkit/voicelab"
)

var labs sync.Map // endpoint → *lab

// Dialect serves one call.
func Dialect() voicelab.Dialect {
	return voicelab.Dialect{
		Name: "chat", InputRate: speech.Rate, OutputRate: speech.VoiceRate, Exact: true,
		Can: voicelab.Capabilities{Tools: true, TypedTurns: true, Cancel: true, Tokens: true},
		Mount: func(s *voicelab.Server) (http.Handler, voicelab.Binding) {
			l := &lab{server: s, events: make(chan providers.Event, 256), replies: map[string]*exchange{}}
			l.line = s.Open(l)
			labs.Store(s.URL, l)
			s.T.Cleanup(func() { labs.Delete(s.URL) })
			return l, voicelab.Binding{Account: providers.Account{Endpoint: s.URL, Model: "lab-model", Key: voicelab.Key}}
		},
	}
}

// Parts returns the recogniser and the voice of the lab that an account leads to.
func Parts(account providers.Account) (providers.Provider, speech.Voice) {
	l, _ := labs.Load(account.Endpoint)
	return ears{lab: l.(*lab)}, voice{l.(*lab)}
}

// lab is guarded by its line's lock.
type lab struct {
	server *voicelab.Server
	line   *voicelab.Line
	events chan providers.Event

	hold       string
	utterances sync.Map // a turn's id → the hold's
	waiting    *exchange
	replies    map[string]*exchange
	unspoken   []sound
}

type sound struct {
	text string
	pcm  []int16
}

// exchange is a request with the events of its answer.
type exchange struct{ events chan string }

func (l *lab) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	asked, err := chatmodel.ReadRequest(r)
	if err != nil || r.Header.Get("Authorization") != "Bearer "+voicelab.Key {
		l.server.Violation("a request without the key, or with %v", err)
		return
	}
	e := &exchange{make(chan string, 1024)}
	l.line.Do(func() {
		l.waiting, l.line.Record.Typed, l.line.Record.Results = e, nil, nil
		for _, m := range asked.Messages {
			switch m.Role {
			case "user":
				l.line.Record.Typed = append(l.line.Record.Typed, m.Content)
			case "tool":
				l.line.Result(m.ToolCallID, m.Content)
			}
		}
	})
	for {
		select {
		case event := <-e.events:
			chatmodel.Write(w, event)
			if event == chatmodel.Done {
				return
			}
		case <-r.Context().Done():
			l.line.Do(func() {
				l.line.Record.Cancels++
				if l.waiting == e {
					l.waiting = nil
				}
			})
			return
		case <-l.server.Stopped():
			return
		}
	}
}

func (l *lab) PromptDue() bool { return l.waiting == nil }

func (l *lab) BeginReply() string {
	id := l.line.NewID("reply")
	l.replies[id], l.waiting = l.waiting, nil
	return id
}

func (l *lab) send(reply string, events ...string) {
	for _, event := range events {
		if e := l.replies[reply]; e != nil {
			e.events <- event
		}
	}
}

func (l *lab) Say(reply, text string, pcm []int16) {
	l.unspoken = append(l.unspoken, sound{strings.TrimSpace(text), pcm})
	l.send(reply, chatmodel.Text(text))
}

func (l *lab) CallTools(reply string, calls []providers.ToolCall) {
	for i, call := range calls {
		l.send(reply, chatmodel.Call(i, call.ID, call.Name, call.Arguments)...)
	}
}

func (l *lab) FinishReply(reply string, _ bool, usage protocol.Usage) {
	l.send(reply, chatmodel.Finish("stop"), chatmodel.Usage(usage.InputTokens, usage.OutputTokens), chatmodel.Done)
}

func (*lab) Break(voicelab.Fault) {}

// voice gives the sound that the test sent with the text.
type voice struct{ *lab }

func (voice) Languages(context.Context) ([]string, error) { return []string{"en"}, nil }

func (v voice) Speak(_ context.Context, _, text string, play func([]int16) error) error {
	var pcm []int16
	v.line.Do(func() {
		v.unspoken = slices.DeleteFunc(v.unspoken, func(s sound) bool {
			spoken := strings.Contains(text, s.text)
			if spoken {
				pcm = append(pcm, s.pcm...)
			}
			return spoken
		})
	})
	if len(pcm) == 0 {
		return nil
	}
	return play(pcm)
}
