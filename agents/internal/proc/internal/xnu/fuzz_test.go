package xnu

import (
	"strings"
	"testing"

	"earshot/test/testkit/must"
)

// Any process can overwrite its own arguments.
func FuzzCommandLine(f *testing.F) {
	f.Add([]byte("\x02\x00\x00\x00/bin/node\x00\x00\x00node\x00-p\x00\x00HOME=/a\x00"))
	f.Fuzz(func(t *testing.T, answer []byte) {
		args, environment := CommandLine(answer)
		must.Contain(t, string(answer), strings.Join(args, "\x00"))
		for _, variable := range environment {
			must.Contain(t, variable, "=")
		}
	})
}
