package words

import (
	"strings"
	"testing"
)

func TestLikeness(t *testing.T) {
	for _, c := range []struct {
		phrase, heard string
		least, most   float64
	}{
		{"Hey Earshot.", "so, hey ear shot, add a test", 0.9, 1},
		{"Alexa", "Алекса!", 0.9, 1},
		{"Αθηνά", "Athena", 0.8, 1},
		{"¡Ey, ordenador!", "Ahí ordenador", 0.8, 1},
		{"View glass.", "View class?", 0.8, 0.95},
		{"R2 unit", "are two unit", 0.9, 1},
		{"Hey chatterbox", "You better talk.", 0, 0.55},
		{"Computer", "", 0, 0},
		{"Computer", "你好", 0, 0},
		{"Computer", strings.Repeat("no ", mostCompared) + "computer", 0, 0.4},
		{"你好小易", "你好小易", 0, 0},
		{"Yeah.", "Yeah.", 0, 0},
		{"", "\xff", 0, 0},
	} {
		if got := Likeness(c.phrase, c.heard); got < c.least || got > c.most {
			t.Errorf("%q is %.2f like %q, not %v to %v", c.heard, got, c.phrase, c.least, c.most)
		}
	}
}

func FuzzLikeness(f *testing.F) {
	f.Add("Hey Earshot", "Эй, ιρσότ 42")
	f.Fuzz(func(t *testing.T, phrase, heard string) {
		if got := Likeness(phrase, heard); !(got >= 0 && got <= 1) {
			t.Errorf("the likeness is %v", got)
		}
	})
}
