//go:build windows || darwin

package worker

import "earshot/speech/internal/systemvoice"

// voiceFiles has none to find, because the voice is the system's own.
func voiceFiles() (load, error) { return load{}, nil }

func openVoice(load) (synthesiser, error) { return systemvoice.Open() }
