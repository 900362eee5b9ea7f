package app

import (
	"context"
	"os"

	"earshot/internal/audio/wav"
	"earshot/internal/control"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/providers/local"
	"earshot/store"
)

// transcribe runs the local recogniser on a WAV file, with the user's settings.
func transcribe(ctx context.Context, path string) (string, error) {
	current, err := readSettings(ctx)
	if err != nil {
		return "", err
	}
	file, err := os.Open(path)
	if err != nil {
		return "", notices.FileUnreadable.Errorf("%v", err)
	}
	defer file.Close()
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

// askSettings asks the tray, which has the store open, or opens it itself.
func askSettings(ctx context.Context, cmd protocol.Command) (protocol.Reply, error) {
	return control.DoOr(ctx, cmd, offline)
}

func readSettings(ctx context.Context) (store.Settings, error) {
	reply, err := askSettings(ctx, protocol.Command{Op: protocol.OpConfigList})
	current := store.Defaults()
	for _, setting := range reply.Settings {
		// A newer tray may list settings that this program does not know.
		if with, err := current.With(setting.Key, setting.Value); err == nil {
			current = with
		}
	}
	return current, err
}
