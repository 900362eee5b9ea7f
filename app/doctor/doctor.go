// Package doctor tries each thing that Earshot depends on, in the way in which Earshot uses it.
package doctor

import (
	"earshot/app/settings"
	"earshot/internal/notices"
)

// Verdict is how a check came out.
type Verdict string

// Only a failure keeps Earshot, as it is set up now, from its job.
const (
	Passed  Verdict = "ok"
	Skipped Verdict = "skip"
	Warning Verdict = "warn"
	Failed  Verdict = "FAIL"
)

// Finding is the outcome of one check, in the user's language.
type Finding struct {
	Verdict Verdict
	Subject string
	// Text is what was seen, or the code with its fix. It may have several lines.
	Text string
}

// Request is one `earshot doctor`.
type Request struct {
	// Live allows a connection to each cloud binding's provider.
	Live     bool
	Settings settings.Client
	Report   func(Finding)
}

// Judge passes with what was seen if err is nil. Otherwise it fails if the thing is needed, and warns if not.
func Judge(subject string, needed bool, seen string, err error) Finding {
	if err == nil {
		return Finding{Passed, subject, seen}
	}
	failure := notices.AsError(err)
	finding := Finding{Warning, subject, string(failure.Code) + ": " + failure.Text()}
	if needed {
		finding.Verdict = Failed
	}
	return finding
}
