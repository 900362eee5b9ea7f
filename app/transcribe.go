package app

import (
	"context"
	"io"

	"earshot/internal/audio"
	"earshot/internal/audio/soundfile"
	"earshot/internal/notices"
	"earshot/providers"
	"earshot/providers/local"
	"earshot/speech"
	"earshot/store"
)

// transcribe runs the local recogniser on a WAV or FLAC file, with the user's settings.
func transcribe(ctx context.Context, current store.Settings, file io.Reader) (providers.Transcript, error) {
	pcm, err := soundfile.Decode(file, speech.Rate, notices.WAVInvalid)
	if err != nil {
		return providers.Transcript{}, err
	}
	options, err := localOptions(func() store.Settings { return current }, "")
	if err != nil {
		return providers.Transcript{}, err
	}
	engines := local.NewEngines()
	defer engines.Close()
	return engines.Transcribe(ctx, options, pcm)
}

// recogniseHold is the call.Recogniser for a hold that a provider gave no transcript of.
func (c *core) recogniseHold(ctx context.Context, pcm []int16, rate int) (string, error) {
	options, err := localOptions(func() store.Settings { return c.settings.Current().Settings }, "")
	if err != nil {
		return "", err
	}
	resampler := audio.NewResampler(rate, speech.Rate)
	heard, err := c.recogniser.Transcribe(ctx, options, resampler.Flush(resampler.Process(nil, pcm)))
	return heard.Text, err
}

func transcribeEnglish(ctx context.Context, model speech.Model, pcm []int16) (string, error) {
	engines := local.NewEngines()
	defer engines.Close()
	heard, err := engines.Transcribe(ctx, local.Options{Models: []speech.Model{model}, Languages: []string{"en"}}, pcm)
	return heard.Text, err
}
