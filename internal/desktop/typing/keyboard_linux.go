package typing

import (
	"context"
	"os"
	"unicode"

	"earshot/internal/notices"
	"earshot/internal/platform/wayland"
)

// openKeyboard never uses Xwayland, whose keys would miss a native window and land in an X11 one behind it.
func openKeyboard(ctx context.Context) (keyboard, error) {
	switch {
	case wayland.Session():
		return openVirtualKeyboard(ctx)
	case os.Getenv("DISPLAY") != "":
		return openXTest()
	}
	return nil, notices.TypeUnavailable.Errorf("there is no display")
}

// keysymOf is the symbol that stands for a character in X11's and Wayland's keymaps.
func keysymOf(character rune) uint32 {
	const unicodeKeysyms = 0x01000000
	if character <= unicode.MaxLatin1 {
		return uint32(character)
	}
	return unicodeKeysyms + uint32(character)
}
