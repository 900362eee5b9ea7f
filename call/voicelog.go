package call

import (
	"slices"
	"time"

	"earshot/internal/bounded"
)

const (
	// reportingLag is the longest that a provider may take to report speech that we have heard end.
	reportingLag = 3 * time.Second
	// longestGap is the longest gap between two sounds of one turn.
	longestGap = 2 * time.Second
	voiceRuns  = 256
)

// voiceLog is what our own voice detector has found in a hands-free call. Providers report speech late, so only
// this can say when a turn really began and whether the speaker was sounding at the time.
type voiceLog struct {
	runs []voiceRun // not yet claimed by a turn
	// lastPlayback is when the speaker, or its tail, was last audible.
	lastPlayback time.Time
	// session is the one that new speech is for.
	session string
}

type voiceRun struct {
	start, end time.Time // end is zero while it lasts
	overlapped bool
	session    string
}

func (v *voiceLog) sounding() bool { return len(v.runs) > 0 && v.runs[len(v.runs)-1].end.IsZero() }

func (v *voiceLog) userSpeaking() bool { return v.sounding() && !v.runs[len(v.runs)-1].overlapped }

func (v *voiceLog) observe(voiced, overlapped bool, now time.Time) {
	if overlapped {
		v.lastPlayback = now
	}
	if voiced && !v.sounding() {
		v.runs = bounded.Append(v.runs, voiceRun{start: now, session: v.session}, voiceRuns)
	}
	if !v.sounding() {
		return
	}
	if run := &v.runs[len(v.runs)-1]; voiced {
		run.overlapped = run.overlapped || overlapped
	} else {
		run.end = now
	}
}

// bargedIn notes speech that the provider heard over our playback. Our own detector can miss what the canceller lets through.
func (v *voiceLog) bargedIn(now time.Time) {
	wasSounding := v.sounding()
	v.observe(true, true, now)
	if !wasSounding {
		v.observe(false, true, now)
	}
}

// sessionAt returns the session for which the speech that a provider reports now was captured.
func (v *voiceLog) sessionAt(now time.Time) string {
	if n := len(v.runs); n > 0 && (v.sounding() || now.Sub(v.runs[n-1].end) <= reportingLag) {
		return v.runs[n-1].session
	}
	return v.session
}

// onset dates speech that a provider reports now, which may be only when it is over.
func (v *voiceLog) onset(now time.Time) time.Time {
	onset := now
	for _, run := range slices.Backward(v.runs) {
		if !run.end.IsZero() && now.Sub(run.end) > reportingLag && onset.Sub(run.end) > longestGap {
			break
		}
		onset = run.start
	}
	return onset
}

// claim gives a turn the sounds within it, and reports whether it may be an echo.
func (v *voiceLog) claim(started, ended time.Time) (overlapped bool) {
	heard := false
	for _, run := range v.runs {
		if !run.start.Before(started) && !run.start.After(ended) {
			heard, overlapped = true, overlapped || run.overlapped
		}
	}
	v.runs = slices.DeleteFunc(v.runs, func(run voiceRun) bool { return !run.end.IsZero() && !run.start.After(ended) })
	// Words that the provider heard and we did not are most likely what the canceller left of our own.
	return overlapped || (!heard && v.lastPlayback.After(started.Add(-reportingLag)))
}
