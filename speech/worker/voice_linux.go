package worker

import (
	"os/exec"

	"earshot/internal/notices"
	"earshot/speech/internal/piper"
	"earshot/speech/models"
)

// runtimeVersion is that of the package from which scripts/setup-onnxruntime takes the library.
const runtimeVersion = "2.0.4"

func voiceFiles() (load, error) {
	model, err := models.Path(models.Voice)
	if err != nil {
		return load{}, err
	}
	library, found := findLibrary("libonnxruntime.so", "../lib/earshot", "onnxruntime", runtimeVersion)
	if !found {
		return load{}, notices.VoiceEngineMissing.Err()
	}
	if _, err := exec.LookPath(piper.Phonemiser); err != nil {
		return load{}, notices.VoiceEspeakMissing.Err()
	}
	return load{library, model}, nil
}

func openVoice(files load) (synthesiser, error) { return piper.Open(files.Library, files.Model) }
