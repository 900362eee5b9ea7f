package draft

import (
	"strconv"
	"strings"
	"testing"

	"earshot/internal/notices"
	"earshot/test/testkit/must"
)

func holding(t *testing.T, text string) *Draft {
	d := New(&Revisions{}, func(Author) {})
	must.Equal(t, d.Set(text, ByHand), nil)
	return d
}

func TestUndoIsBoundedInStepsAndBytes(t *testing.T) {
	for size, want := range map[int]int{3: undoDepth, 16 << 10: undoBytes / (16 << 10)} {
		d := holding(t, "")
		for i := range undoDepth + 2 {
			must.Equal(t, d.Set(strconv.Itoa(100+i)+strings.Repeat("x", size-3), ByHand), nil)
		}
		steps := 0
		for d.Undo(ByHand) == nil {
			steps++
		}
		must.Equal(t, steps, want)
	}
}

func TestASendTakesOutOnlyItsOwnText(t *testing.T) {
	for _, c := range []struct{ now, sent, want string }{
		{"Fix it.", "Fix it.", ""},
		{"Fix it. And the docs.", "Fix it.", "And the docs."},
		{"First this.\nFix it. Then that.", "Fix it.", "First this.\nThen that."},
		{"修好它然后测试", "修好它", "然后测试"},
		{"Fixtures are stale.", "Fix", "Fixtures are stale."},
		{"Mend it.", "Fix it.", "Mend it."},
	} {
		d := holding(t, c.now)
		must.Equal(t, d.Sent(c.sent), c.want != c.now)
		must.Equal(t, d.Text(), c.want)
	}
}

func TestWordsThatDoNotFitComeInInOrder(t *testing.T) {
	d := holding(t, strings.Repeat("x", Limit-len(" Go.")))
	for _, words := range []string{"Too long.", "Go.", "Misheard."} {
		must.Code(t, d.Append(words), notices.DraftTooLong)
	}
	must.Equal(t, d.Undo(BySpeech), nil)

	restored := holding(t, "")
	restored.Restore(d.Save())
	must.Equal(t, restored.Set("Short.", ByHand), nil)
	must.Equal(t, []string{restored.Text(), restored.Overflow()}, []string{"Short. Too long. Go.", ""})
}

func TestTextThatComesBackUnchangedCanBeUndoneAsBefore(t *testing.T) {
	d := holding(t, "One.")
	must.Equal(t, d.Append("Two."), nil)
	d.Park()
	d.Unpark("One. Two.")
	must.Equal(t, d.Undo(BySpeech), nil)
	must.Equal(t, d.Text(), "One.")
}
