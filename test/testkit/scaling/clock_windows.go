package scaling

import "time"

var started = time.Now()

// clock reads elapsed time, because Windows counts processor time in steps that are longer than a round.
func clock() time.Duration { return time.Since(started) }
