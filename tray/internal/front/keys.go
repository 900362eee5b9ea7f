package front

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"earshot/assets"
	"earshot/internal/i18n"
	"earshot/internal/protocol"
)

// Keycaps names the keys of a chord such as "ctrl+alt+space" or "rightalt" as a keyboard does.
func Keycaps(chord string) (caps []string) {
	for key := range strings.FieldsFuncSeq(chord, func(r rune) bool { return r == '+' }) {
		caps = append(caps, keycap(key))
	}
	return caps
}

// KeyName is the Keycaps of a chord on one line.
func KeyName(chord string) string { return strings.Join(Keycaps(chord), "+") }

func keycap(key string) string {
	if modifier, _ := strings.CutPrefix(key, "left"); modifier != key && modifier != "" {
		return i18n.Tf(assets.TextLeftKey, keycap(modifier))
	}
	if modifier, _ := strings.CutPrefix(key, "right"); modifier != key && modifier != "" {
		return i18n.Tf(assets.TextRightKey, keycap(modifier))
	}
	if number, found := strings.CutPrefix(key, "mouse"); found {
		return i18n.Tf(assets.TextMouseButton, number)
	}
	if key == "capslock" {
		return "Caps Lock"
	}
	initial, size := utf8.DecodeRuneInString(key)
	return string(unicode.ToUpper(initial)) + key[size:]
}

// TakeOffer is the command that makes an offered key the talk key.
func TakeOffer(offer *protocol.KeyOffer) protocol.Command {
	return protocol.Command{Op: protocol.OpConfigSet, ID: offer.Setting, Text: offer.Free}
}
