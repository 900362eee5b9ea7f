//go:build linux

package typeset

import (
	"context"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

const matchDeadline = 2 * time.Second

// Debian's files come first, which spares the first picture a run of fc-match.
var (
	mainFamilies = [...]family{
		Regular: match("Inter,Noto Sans,sans-serif:weight=80", fontFile{"/usr/share/fonts/opentype/inter/Inter-Regular.otf", 0}),
		Strong:  match("Inter,Noto Sans,sans-serif:weight=180", fontFile{"/usr/share/fonts/opentype/inter/Inter-SemiBold.otf", 0}),
		Mono:    match("monospace"),
	}
	emojiFamily    = match("Noto Color Emoji,emoji")
	fallbackFamily = match("Noto Sans,Noto Sans Arabic,Noto Sans Hebrew,Noto Sans Devanagari,Noto Sans Thai,Noto Sans CJK SC,DejaVu Sans,sans-serif")
)

// match is the known files, and then all that fontconfig offers for a pattern. It asks once, and only if it gets that far.
func match(pattern string, known ...fontFile) family {
	offered := sync.OnceValue(func() []fontFile { return askFontconfig(pattern) })
	return func(yield func(fontFile) bool) {
		for _, file := range known {
			if !yield(file) {
				return
			}
		}
		slices.Values(offered())(yield)
	}
}

func askFontconfig(pattern string) (files []fontFile) {
	const faceBits = 0xffff // the others name an instance of a variable font
	ctx, cancel := context.WithTimeout(context.Background(), matchDeadline)
	defer cancel()
	out, _ := exec.CommandContext(ctx, "fc-match", "--sort", "--format", "%{index} %{file}\n", pattern).Output() // none, without fontconfig
	for line := range strings.Lines(string(out)) {
		number, path, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
		if index, err := strconv.Atoi(number); err == nil {
			files = append(files, fontFile{path, index & faceBits})
		}
	}
	return files
}
