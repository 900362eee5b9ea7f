package assistant

import "testing"

func TestAnOptionIsFoundByLabelOrNumber(t *testing.T) {
	for _, c := range []struct {
		options []string
		label   string
		want    int
	}{
		{[]string{"Red", "Blue"}, " blue", 1},
		{[]string{"blue", "Blue"}, "Blue", 1},
		{[]string{"Red", "Blue"}, "2", 1},
		{[]string{"Red", "Blue"}, "0", -1},
		{[]string{"Red", "Blue"}, "3", -1},
		{[]string{"2", "4"}, "2", 0},
		{[]string{"Python 2", "Python 3"}, "2", -1},
	} {
		if got := optionIndex(c.options, c.label); got != c.want {
			t.Errorf("%q among %q is %d, want %d", c.label, c.options, got, c.want)
		}
	}
}
