package app

import (
	"context"
	"io"

	"earshot/internal/audio/wav"
	"earshot/providers"
	"earshot/providers/local"
	"earshot/store"
)

// transcribe runs the local recogniser on a WAV file, with the user's settings.
func transcribe(ctx context.Context, current store.Settings, file io.Reader) (string, error) {
	recogniser := local.NewRecogniser()
	defer recogniser.Close()
	pcm, err := wav.Read(file, recogniser.Provider(local.Options{}).Traits().InputRate)
	if err != nil {
		return "", err
	}
	options, err := localOptions(current, "")
	if err != nil {
		return "", err
	}
	return recogniser.Transcribe(ctx, options, providers.Setup{Language: current.Language, Vocabulary: current.Vocabulary}, pcm)
}

func transcribeEnglish(ctx context.Context, modelPath string, pcm []int16) (string, error) {
	recogniser := local.NewRecogniser()
	defer recogniser.Close()
	return recogniser.Transcribe(ctx, local.Options{ModelPath: modelPath}, providers.Setup{Language: "en"}, pcm)
}
