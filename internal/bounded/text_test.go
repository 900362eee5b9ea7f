package bounded

import (
	"testing"

	"earshot/test/testkit/must"
)

func TestTextStopsGrowingBetweenCharacters(t *testing.T) {
	text := NewText("一")
	text.Append("二三", 8)
	must.Equal(t, text.String(), "一二")
	text.Append("four", 3)
	must.Equal(t, text.String(), "一二")
}

func TestCopiesOfATextGrowApart(t *testing.T) {
	var first Text
	first.Append("a", 9)
	second := first
	first.Append("b", 9)
	second.Append("c", 9)
	first.Append("d", 9)
	must.Equal(t, []string{first.String(), second.String()}, []string{"abd", "ac"})
}
