package call

import "strings"

const transcriptBytes = 64 << 10

// transcriptRing keeps the latest lines of a call, in memory and until the call ends.
type transcriptRing struct {
	lines []string
	bytes int
}

func (r *transcriptRing) add(speaker, text string) {
	if text == "" {
		return
	}
	line := speaker + ": " + text
	r.lines, r.bytes = append(r.lines, line), r.bytes+len(line)
	for r.bytes > transcriptBytes {
		r.lines, r.bytes = r.lines[1:], r.bytes-len(r.lines[0])
	}
}

// Discussion is what both sides have said lately, a line each.
func (c *Call) Discussion() string { return strings.Join(c.log.lines, "\n") }
