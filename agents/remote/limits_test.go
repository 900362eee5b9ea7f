package remote

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"earshot/agents"
	"earshot/agents/link"
	"earshot/internal/i18n"
	"earshot/internal/notices"
	"earshot/test/testkit/must"
)

func TestAFarSideNamesOnlyItsOwnSessions(t *testing.T) {
	withRig(t, func(r *rig) {
		r.impersonate(func(w io.Writer) {
			for i := range 2 * link.MaxSessions {
				_, _ = fmt.Fprintf(w, `{"focus":1,"mod":{"submits":true},"session":{"info":{"id":"other:%d","host":"other","agent":"Cl\u001b[2J\n\u202eaude"}}}`+"\n", i)
			}
		})
		r.connect()
		must.Equal(t, len(r.attached()), link.MaxSessions)
		for _, s := range r.attached() {
			must.Equal(t, strings.Count(s.Info().ID, ":") == 1 && strings.HasPrefix(s.Info().ID, "box:"), true)
			must.Equal(t, s.Info().Name(), "box: Cl [2J aude")
			must.Equal(t, s.(agents.Placed).Processes(), nil)
		}
	})
}

func TestAStateIsCutToSize(t *testing.T) {
	long := strings.Repeat("x", 100_000)
	state := agents.State{Info: agents.Info{Agent: long, Folder: long, Branch: long, Title: long}}
	for range 500 {
		state.Commands = append(state.Commands, long)
		state.Ask(agents.Request{ID: "q", Text: long, Question: &agents.Question{Parts: []agents.Part{{Text: "Which?", Options: []string{long}}}}})
		state.Ask(agents.Request{ID: long})
		state.Turns = append(state.Turns, agents.Turn{Number: 1, Text: long, Ending: agents.Kind(long), Plan: slices.Repeat([]agents.Step{{Text: long, Status: agents.StepStatus(long)}}, 500)})
	}
	state = link.Accept(trim(state), 0)
	kept, _ := json.Marshal(state)
	must.Equal(t, len(kept) < 512<<10, true)
	must.Equal(t, state.Requests[0].Question.Parts, []agents.Part{{Text: "Which?"}})
}

func TestAFloodIsReadSlowlyAndThenDropped(t *testing.T) {
	const seconds = 60
	for name, c := range map[string]struct {
		part string
		most int
	}{
		"of messages": {`{"session":{"info":{"id":"s"}}}` + "\n", messageBurst + messagesPerSecond*seconds + 10},
		"of one line": {strings.Repeat("x", 1<<20), (byteBurst+bytesPerSecond*seconds)>>20 + 1},
	} {
		t.Run(name, func(t *testing.T) {
			withRig(t, func(r *rig) {
				var parts atomic.Int64
				r.impersonate(func(w io.Writer) {
					for _, err := io.WriteString(w, c.part); err == nil; _, err = io.WriteString(w, c.part) {
						parts.Add(1)
					}
				})
				r.connect()
				r.wait(seconds * time.Second)
				must.Equal(t, parts.Load() > 0 && parts.Load() <= int64(c.most), true)
				must.Equal(t, len(r.attempts()) > 1, true)
			})
		})
	}
}

func TestABurstIsReadNoFasterThanTheTrayWorks(t *testing.T) {
	withRig(t, func(r *rig) {
		r.slowTray = time.Second
		for i := range 10 {
			r.open(fmt.Sprint(i))
		}
		r.connect()
		r.wait(2 * r.slowTray)
		must.Equal(t, len(r.attached()), 3)
		r.wait(10 * r.slowTray)
		must.Equal(t, len(r.attached()), 10)
	})
}

func TestAMessageOfTooManyValuesIsSkipped(t *testing.T) {
	withRig(t, func(r *rig) {
		r.impersonate(func(w io.Writer) {
			// The second list is decoded into the memory of the first, which would then be kept.
			_, _ = fmt.Fprintf(w, `{"session":{"info":{"id":"a","title":"\\"},"requests":[{"question":{"parts":[%s{}],"parts":[{}]}}]}}`+"\n", strings.Repeat("{},", maxValues))
			_, _ = fmt.Fprintf(w, `{"session":{"info":{"id":"b","agent":"Honest"},"turns":[{"number":1,"text":"\"%s"}]}}`+"\n", strings.Repeat("1,", 2*maxValues))
		})
		r.connect()
		must.Equal(t, len(r.attached()), 1)
		must.Equal(t, r.attached()[0].Info().Agent, "Honest")
	})
}

func TestAFarSideWordsNoNotice(t *testing.T) {
	own := &notices.Error{Code: notices.AgentBusy, Detail: "run this", Phrase: new(i18n.NewPhrase("run this", nil))}
	must.Equal(t, refusal(link.Report{Error: own}), notices.AgentBusy.Err())
	for _, code := range []notices.Code{notices.Sent, notices.RemoteOffline, "NEW", ""} {
		must.Code(t, refusal(link.Report{Error: &notices.Error{Code: code}}), notices.SendUnknown)
	}
}
