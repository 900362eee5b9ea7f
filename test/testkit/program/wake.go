package program

import (
	"path/filepath"

	"earshot/test/testkit/desktop"
	"earshot/test/testkit/voice"
)

// WakePhrase is what WakeTakes say.
const WakePhrase = "Hey Earshot"

// WakeTakes returns five recordings of WakePhrase, no two alike.
func (p *Program) WakeTakes() (files []string) {
	p.t.Helper()
	folder := p.t.TempDir()
	for _, take := range [][2]string{{".", "1"}, {",", "0.93"}, {"!", "1.07"}, {"?", "0.97"}, {",", "1.04"}} {
		file := filepath.Join(folder, take[1]+".wav")
		desktop.Run(p.t, "sox", "-R", voice.Say(p.t, WakePhrase+take[0]), file, "tempo", "-s", take[1], "pad", "0.3", "0.3")
		files = append(files, file)
	}
	return files
}
