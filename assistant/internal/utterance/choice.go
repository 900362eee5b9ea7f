package utterance

// Choice returns the labels that a turn picks. The grammar is not in yet, so it picks none.
func Choice(_ string, _ []Part) (labels [][]string, sure bool) { return nil, false }

// Mentions reports whether the turn clearly picks exactly these labels.
func Mentions(_ string, _ []Part, _ [][]string) bool { return false }
