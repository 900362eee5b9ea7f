package grammar

import "testing"

func TestResumeRestoresACommandOnlyBeforeItsContinuation(t *testing.T) {
	for _, row := range [][3]string{
		{"Send it.", "To the logger.", "Send it to the logger."},
		{"Send it!", "...as JSON", "Send it as JSON"},
		{"发送。", "到日志服务。", "发送到日志服务。"},
		{"Send it.", "Also add a test.", "Also add a test."},
		{"Send it.", "Tomorrow is fine.", "Tomorrow is fine."},
		{"Send it.", "To the logger. Then return.", "Send it to the logger. Then return."},
		{"Send it.", "Back up the database first.", "Back up the database first."},
		{"Send it.", "As a first step, add a test.", "As a first step, add a test."},
		{"Send it.", "With the new API we can drop the cache.", "With the new API we can drop the cache."},
		{"发送。", "给这个函数加一个测试。", "给这个函数加一个测试。"},
		{"发送。", "至少三次。", "至少三次。"},
		{"", "To the logger.", "To the logger."},
	} {
		if got := Resume(row[0], row[1]); got != row[2] {
			t.Errorf("Resume(%q, %q) = %q, want %q", row[0], row[1], got, row[2])
		}
	}
}
