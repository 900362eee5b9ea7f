//go:build cgo

package device

import (
	"bytes"

	"github.com/gen2brain/malgo"

	"earshot/internal/i18n"
)

var noServer = i18n.Reasonf("neither PulseAudio nor PipeWire answers")

// PipeWire serves this protocol too. Left to itself, miniaudio falls through to ALSA and then to a silent dummy.
var backends = []malgo.Backend{malgo.BackendPulseaudio}

func idText(id malgo.DeviceID) string {
	text, _, _ := bytes.Cut(id[:], []byte{0})
	return string(text)
}
