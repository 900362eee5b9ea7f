package typing

import (
	"context"
	"testing"
	"testing/synctest"

	"earshot/internal/notices"
	"earshot/test/testkit/must"
)

// scripted is a keyboard on a desktop that changes after each check.
type scripted struct {
	window  uint64
	holding bool
	checks  int
	change  func(*scripted)
	typed   []rune
	closed  bool
}

func (s *scripted) front() (uint64, error) {
	s.checks++
	s.change(s)
	return s.window, nil
}
func (s *scripted) held() (bool, error)            { return s.holding, nil }
func (*scripted) prepare(text []rune) (int, error) { return min(2, len(text)), nil }
func (s *scripted) close() error                   { s.closed = true; return nil }
func (s *scripted) press(character rune) error {
	if s.holding {
		character = '^'
	}
	s.typed = append(s.typed, character)
	return nil
}

func TestTypingWaitsOrStops(t *testing.T) {
	var cancel context.CancelFunc
	for name, c := range map[string]struct {
		change func(*scripted)
		typed  string
		code   notices.Code
		reason obstacle
	}{
		"keys held now and then": {func(s *scripted) { s.holding = s.checks%100 < 96 }, "hello", "", ""},
		"a key that stays down":  {func(s *scripted) { s.holding = true }, "", notices.TypeNotStarted, errHeld},
		"no window":              {func(s *scripted) { s.window = 0 }, "", notices.TypeNotStarted, errNoWindow},
		"a switch while waiting": {func(s *scripted) { s.holding, s.window = true, uint64(1+s.checks/9) }, "", notices.TypeNotStarted, errMoved},
		"a switch while typing":  {func(s *scripted) { s.window = uint64(1 + len(s.typed)/3) }, "hel", notices.TypeCutShort, errMoved},
		"cancelled": {func(s *scripted) {
			if len(s.typed) == 2 {
				cancel()
			}
		}, "he", notices.TypeCutShort, ""},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				var ctx context.Context
				ctx, cancel = context.WithCancel(t.Context())
				defer cancel()
				keys := &scripted{window: 1, change: c.change}
				err := typeOn(ctx, keys, "hello")
				must.Code(t, err, c.code)
				must.Equal(t, string(keys.typed), c.typed)
				must.Equal(t, keys.closed, true)
				if err != nil {
					must.Equal(t, notices.AsError(err).Detail, string(c.reason))
				}
			})
		})
	}
}

func TestTextBecomesOneLine(t *testing.T) {
	must.Equal(t, oneLine("a\r\nb\tc\x1b[Ad\x7f\u0085e\u2028f\u2029\x00👩\u200d💻\xff\n"), "a b c [Ad  e f  👩\u200d💻\ufffd ")
}
