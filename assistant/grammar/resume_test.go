package grammar

import "testing"

func TestResumeRestoresACommandOnlyBeforeItsContinuation(t *testing.T) {
	for _, row := range [][3]string{
		{"Send it.", "To the logger.", "Send it to the logger."},
		{"Send it!", "...as JSON", "Send it as JSON"},
		{"发送。", "到日志服务。", "发送到日志服务。"},
		{"Send it.", "Also add a test.", "Also add a test."},
		{"Send it.", "Tomorrow is fine.", "Tomorrow is fine."},
		{"", "To the logger.", "To the logger."},
	} {
		if got := Resume(row[0], row[1]); got != row[2] {
			t.Errorf("Resume(%q, %q) = %q, want %q", row[0], row[1], got, row[2])
		}
	}
}
