package models

import (
	"io"
	"os"
	"path/filepath"
	"strings"

	"earshot/internal/notices"
	"earshot/speech"
	"earshot/speech/models/internal/ggml"
)

// maxChosen is a model for the languages that it has, and one for the rest.
const maxChosen = 2

// ForSpeech returns the models that the speech.model setting chooses, the preferred one first.
// The setting has one or two of them, with a comma between. Each is a name or the absolute path of a file.
func ForSpeech(setting string) ([]speech.Model, error) {
	if m, err := ownFile(setting); err == nil {
		return []speech.Model{m}, nil // its name may have a comma in it
	}
	var chosen []speech.Model
	var missing error
	for name := range strings.SplitSeq(setting, ",") {
		found, err := forSpeech(strings.TrimSpace(name))
		if notices.CodeOf(err) == notices.ModelUnknown {
			return nil, err
		}
		if missing == nil {
			missing = err
		}
		chosen = append(chosen, found...)
	}
	if len(chosen) > maxChosen || strings.Count(setting, ",") >= maxChosen {
		return nil, notices.ModelUnknown.Errorf("name one model or two, such as: parakeet, small")
	}
	if missing != nil {
		return nil, missing
	}
	return chosen, nil
}

func forSpeech(name string) (chosen []speech.Model, err error) {
	if filepath.IsAbs(name) {
		m, err := ownFile(name)
		return []speech.Model{m}, err
	}
	if strings.EqualFold(name, Wake) || strings.EqualFold(name, Voice) {
		return nil, notices.ModelUnknown.Errorf("%s is not a speech model", name)
	}
	parts, err := installedParts(name)
	for _, m := range parts {
		if m.name == Parakeet {
			chosen = append(chosen, speech.Model{Path: m.path(), Languages: parakeetLanguages})
		} else {
			chosen = append(chosen, speech.Model{Path: m.path(), WhisperCpp: true})
		}
	}
	return chosen, err
}

// ownFile tells the kind of a user's file by its first bytes. The engine judges the rest when it loads it.
func ownFile(path string) (speech.Model, error) {
	info, err := os.Stat(path)
	if err != nil || !filepath.IsAbs(path) || !info.Mode().IsRegular() {
		return speech.Model{}, notices.ModelUnknown.Errorf("there is no file %s", path)
	}
	in, err := os.Open(path)
	if err != nil {
		return speech.Model{}, notices.ModelUnknown.Errorf("%v", err)
	}
	defer in.Close()
	magic, _ := io.ReadAll(io.LimitReader(in, 4))
	if string(magic) != ggml.WhisperMagic && string(magic) != ggml.GGUFMagic {
		return speech.Model{}, notices.ModelUnknown.Errorf("%s is neither a GGUF file nor a model of whisper.cpp", path)
	}
	return speech.Model{Path: path, WhisperCpp: string(magic) == ggml.WhisperMagic}, nil
}
