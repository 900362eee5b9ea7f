package front

import (
	"strings"
	"testing"

	"earshot/test/testkit/must"
)

func TestPlainKeepsWhatAScriptNeedsAndMarksWhatWouldHide(t *testing.T) {
	for _, ordinary := range []string{"👩🏽‍💻 ❤️‍🔥 ⚠️ 1️⃣ ℹ️", "می\u200cخواهم", "क्\u200dष", "ที่\nnext"} {
		must.Equal(t, Plain(ordinary), ordinary)
	}
	for hidden, shown := range map[string]string{
		"r\u200dm\u200c":                  "r\ufffdm\ufffd",
		"💻\u200d\u200d\u200d":             "💻\u200d\ufffd\ufffd",
		"a\ufe0f⚠\ufe0f\ufe0e":            "a\ufffd⚠\ufe0f\ufffd",
		"\u202e\u3164\u2800\U000e0041\a":  strings.Repeat("\ufffd", 5),
		"e" + strings.Repeat("\u0301", 9): "e" + strings.Repeat("\u0301", 8) + "\ufffd",
	} {
		must.Equal(t, Plain(hidden), shown)
	}
}
