package session

import (
	"slices"

	"earshot/internal/bounded"
	"earshot/providers"
)

const maxRecent = 512

// NotRun answers a tool call that is never reported, because the model would otherwise wait for it.
var NotRun = providers.Outcome{Status: "NOT_RUN", Message: "Nothing was done. Do not try again until the user has spoken."}

// Recent remembers the latest ids, so that a late or repeated message is known as one.
type Recent []string

// Has is false for "".
func (r *Recent) Has(id string) bool { return id != "" && slices.Contains(*r, id) }

// Add remembers an id, and reports whether it is new.
func (r *Recent) Add(id string) bool {
	if r.Has(id) {
		return false
	}
	*r = bounded.Append(*r, id, maxRecent)
	return true
}
