package bounded

import (
	"testing"

	"earshot/test/testkit/must"
)

func TestAppendDropsTheOldest(t *testing.T) {
	must.Equal(t, Append([]int{1, 2}, 3, 3), []int{1, 2, 3})
	must.Equal(t, Append([]int{1, 2, 3}, 4, 3), []int{2, 3, 4})
}

func TestTextIsCutBetweenCharacters(t *testing.T) {
	must.Equal(t, []string{Opening("一二三", 3), Opening("一二三四", 3)}, []string{"一二三", "一二…"})
	must.Equal(t, []string{Ends("一二三四", 12), Ends("一二三四五", 13)}, []string{"一二三四", "一 … 五"})
}
