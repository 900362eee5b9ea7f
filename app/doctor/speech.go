package doctor

import (
	"bytes"
	"context"
	_ "embed"
	"strings"
	"time"

	"earshot/app/settings"
	"earshot/internal/audio/wav"
	"earshot/internal/i18n"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/speech/models"
)

const (
	speechRate      = 16000
	sampleWord      = "window"
	transcribeLimit = 2 * time.Minute
)

// sample is a synthetic voice (Piper) saying "Open the window."
//
//go:embed sample.wav
var sample []byte

// Transcribe runs the recogniser on English speech at 16 kHz.
type Transcribe func(ctx context.Context, modelPath string, pcm []int16) (string, error)

// Recogniser finds the model and has it transcribe a sample. A new user hears of both missing parts at once.
func Recogniser(ctx context.Context, model string, needed bool, transcribe Transcribe) []Finding {
	ctx, cancel := context.WithTimeout(ctx, transcribeLimit)
	defer cancel()
	path, missing := models.SpeechPath(model)
	found, subject := Judge(i18n.T("Speech model"), needed, path, missing), i18n.T("Recogniser")

	pcm, _ := wav.Read(bytes.NewReader(sample), speechRate) // it is built in
	began := time.Now()
	text, err := transcribe(ctx, path, pcm)
	switch {
	case missing != nil && notices.CodeOf(err) == notices.ModelMissing:
		return []Finding{found, {Skipped, subject, i18n.T("it is installed, and needs the model")}}
	case err != nil:
		err = notices.RecogniserFailed.Wrap(err)
	case !strings.Contains(strings.ToLower(text), sampleWord):
		err = notices.RecogniserWrong.Err()
	}
	return []Finding{found, Judge(subject, needed, i18n.Tf("started and heard “%s” in %.1f s", text, time.Since(began).Seconds()), err)}
}

// CloudBinding connects once, if live allows that, and sends no audio.
func CloudBinding(ctx context.Context, name string, live bool, do settings.Client) Finding {
	subject := i18n.Tf("Binding %s", name)
	if !live {
		return Finding{Skipped, subject, i18n.T("`earshot doctor --live` connects to its provider, which may charge for that")}
	}
	reply, err := do(ctx, protocol.Command{Op: protocol.OpBindingTest, ID: name})
	return Judge(subject, true, reply.Text, err)
}
