package consent

import (
	"testing"
	"time"
)

func TestWhatAGrantEarns(t *testing.T) {
	now := time.Unix(1e6, 0)
	ago := func(d time.Duration) time.Time { return now.Add(-d) }
	type scene struct {
		Machine
		Grant
		Facts
	}
	asked := func(s *scene) {
		earlier := s.Facts
		earlier.Now = ago(5 * time.Second)
		s.Ask(Request{Text: s.Text}, false, earlier)
	}
	for name, c := range map[string]struct {
		edit   func(*scene)
		action Action
		state  State
	}{
		"a hold of its own":      {func(*scene) {}, Deliver, Idle},
		"to a busy agent":        {func(s *scene) { s.Busy = true }, Enqueue, Idle},
		"hands-free":             {func(s *scene) { s.Hold = false }, Nothing, Countdown},
		"after words":            {func(s *scene) { s.AfterWords = true }, Nothing, Countdown},
		"over unseen words":      {func(s *scene) { s.Changed = now }, Nothing, Countdown},
		"over a rewrite":         {func(s *scene) { s.Changed, s.Rewritten = now, now }, NeedsQuestion, Idle},
		"over the model's edit":  {func(s *scene) { s.Changed, s.ByModel = now, now }, NeedsQuestion, Idle},
		"for the model's edit":   {func(s *scene) { s.Changed, s.ByModel, s.AfterWords = now, now, true }, Nothing, Countdown},
		"before the model edits": {func(s *scene) { s.Undrafted, s.Drafting = true, true }, Nothing, AwaitingModel},
		"with words left out":    {func(s *scene) { asked(s); s.Undrafted = true }, NeedsQuestion, Idle},
		"unsure":                 {func(s *scene) { s.Unsure = true }, NeedsQuestion, Idle},
		"an unsure yes":          {func(s *scene) { asked(s); s.Unsure = true }, NeedsQuestion, Idle},
		"lapsed":                 {func(s *scene) { s.Ended = ago(11 * time.Second) }, NeedsQuestion, Idle},
		"over a stale draft":     {func(s *scene) { s.Changed = ago(StaleDraft) }, NeedsQuestion, Idle},
		"yes to a stale draft":   {func(s *scene) { asked(s); s.Changed = ago(time.Hour) }, Deliver, Idle},
		"perhaps a repeat":       {func(s *scene) { s.Doubt(s.Text); s.ByHand = true }, NeedsQuestion, Idle},
		"yes to a repeat":        {func(s *scene) { s.Doubt(s.Text); asked(s) }, Deliver, Idle},
		"after the call":         {func(s *scene) { s.Late = true }, Cancelled, Idle},
		"cancelled since":        {func(s *scene) { s.Revoke(now) }, Cancelled, Idle},
		"the talk key since":     {func(s *scene) { s.Press(now) }, NeedsQuestion, Idle},
		"talking on":             {func(s *scene) { s.Hearing = true }, NeedsQuestion, Idle},
		"a click during speech":  {func(s *scene) { s.Hearing, s.ByHand = true, true }, Nothing, AwaitingSpeech},
	} {
		s := scene{
			Grant: Grant{Hold: true, Started: ago(2 * time.Second), Ended: ago(time.Second)},
			Facts: Facts{Now: now, Text: "Fix it.", Changed: ago(time.Minute)},
		}
		c.edit(&s)
		effect := s.Authorise(Request{Text: s.Text}, s.Grant, s.Facts)
		if state := s.Offer(s.Facts).State; effect.Action != c.action || state != c.state {
			t.Errorf("%s: action %d in state %d, want %d in %d", name, effect.Action, state, c.action, c.state)
		}
	}
}
