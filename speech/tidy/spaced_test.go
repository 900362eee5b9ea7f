package tidy

import "testing"

func TestSpaced(t *testing.T) {
	for _, c := range [][3]string{
		{"", "a", "a"},
		{"a", "", "a"},
		{"Send it.", "to the logger.", "Send it. to the logger."},
		{"one\n", "two", "one\ntwo"},
		{"one ", "two", "one two"},
		{"修复", "错误", "修复错误"},
		{"修复,", "错误", "修复,错误"},
		{"修复。", "README", "修复。README"},
		{"更新", "README", "更新 README"},
		{"Fix it.", "发送", "Fix it. 发送"},
		{"これ", "です", "これです"},
		{"버그", "수정", "버그 수정"},
	} {
		if got := Spaced(c[0], c[1]); got != c[2] {
			t.Errorf("Spaced(%q, %q) = %q, want %q", c[0], c[1], got, c[2])
		}
	}
}
