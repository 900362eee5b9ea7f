package store

import (
	"strings"

	"earshot/internal/i18n"
)

// Speak says when the local voice speaks without being asked to read something.
type Speak string

// The values of voice.speak.
const (
	SpeakHandsFree Speak = "hands-free"
	SpeakAlways    Speak = "always"
	SpeakAsked     Speak = "asked"
)

func parseSpeak(text string) (Speak, error) {
	switch strings.NewReplacer("-", "", "_", "", " ", "").Replace(strings.ToLower(text)) {
	case "handsfree":
		return SpeakHandsFree, nil
	case "always":
		return SpeakAlways, nil
	case "asked":
		return SpeakAsked, nil
	}
	return "", i18n.Reasonf("write hands-free, always or asked")
}

func formatSpeak(when Speak) string { return string(when) }
