package agents

import (
	"strconv"
	"strings"
	"testing"

	"earshot/test/testkit/must"
)

// story is what a reader of was hears of now, as words such as "turn_completed:Done".
func story(was, now State) string {
	var words []string
	for _, event := range Changes(was, now) {
		words = append(words, strings.TrimSuffix(string(event.Kind)+":"+event.Request+event.Text, ":"))
	}
	return strings.Join(words, " ")
}

func TestChangesFromARunningTurnWithAnOpenRequest(t *testing.T) {
	for want, change := range map[string]func(*State){
		"":                                       func(s *State) { s.Info.Branch = "other" },
		"plan_updated":                           func(s *State) { s.SetPlan([]Step{{Text: "Read"}}) },
		"turn_started":                           func(s *State) { s.Begin() },
		"user_input_required:b":                  func(s *State) { s.Ask(Request{ID: "b"}) },
		"user_input_resolved:a":                  func(s *State) { s.Resolve("a") },
		"user_input_resolved:a turn_failed:Why":  func(s *State) { s.End(TurnFailed, "Why") },
		"turn_interrupted user_input_required:a": func(s *State) { s.End(TurnInterrupted, ""); s.Ask(Request{ID: "a"}) },
	} {
		var was State
		was.Begin()
		was.Ask(Request{ID: "a"})
		now := was
		change(&now)
		must.Equal(t, story(was, now), want)
		must.Equal(t, story(now, now), "")
	}
}

func TestTurnsBetweenTwoReadsAreAllReported(t *testing.T) {
	var now State
	now.Begin()
	was := now
	now.End(TurnFailed, "One")
	now.Begin()
	now.End(TurnCompleted, "Two")
	now.Begin()
	must.Equal(t, story(was, now), "turn_failed:One turn_started turn_completed:Two turn_started")
}

func TestARequestBetweenTurnsClosesAfterTheirNews(t *testing.T) {
	was := State{Requests: []Request{{ID: "a"}}}
	now := was
	now.Begin()
	now.End(TurnFailed, "")
	must.Equal(t, story(was, now), "turn_started turn_failed user_input_resolved:a")
}

func TestOnlyTheLatestTurnsAreKept(t *testing.T) {
	var now State
	for i := range 100 {
		now.Begin()
		now.End(TurnCompleted, strconv.Itoa(i))
	}
	events := Changes(State{}, now)
	must.Equal(t, len(events), 2*KeptTurns)
	must.Equal(t, events[len(events)-1].Text, "99")
}

func TestAnEndingWhoseStartWasMissedOrThatIsCorrected(t *testing.T) {
	var now State
	now.End(TurnCompleted, "Done")
	must.Equal(t, story(State{}, now), "turn_completed:Done")
	was := now
	now.End(TurnFailed, "Why")
	must.Equal(t, story(was, now), "turn_failed:Why")
}

func TestTheSameEndingIsToldAgainIfItClosesARequest(t *testing.T) {
	var was State
	was.Begin()
	was.End(TurnInterrupted, "")
	was.Ask(Request{ID: "late"})
	now := was
	now.End(TurnInterrupted, "")
	must.Equal(t, Changes(was, now), []Event{{Kind: TurnInterrupted}, {Kind: UserInputResolved, Request: "late"}})
}
