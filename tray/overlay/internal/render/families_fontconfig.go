//go:build linux

package render

import (
	"context"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"time"
)

const (
	matchDeadline = 2 * time.Second
	maxMatches    = 12
)

var (
	regularFamily = &family{fontFile{"/usr/share/fonts/opentype/inter/Inter-Regular.otf", 0}, match("Inter,Noto Sans,sans-serif:weight=80"), 'a'}
	strongFamily  = &family{fontFile{"/usr/share/fonts/opentype/inter/Inter-SemiBold.otf", 0}, match("Inter,Noto Sans,sans-serif:weight=180"), 'a'}
	chineseFamily = &family{fontFile{"/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc", 2}, match("Noto Sans CJK SC,sans-serif:lang=zh-cn"), '发'}
	symbolFamily  = &family{fontFile{"/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf", 0}, match("DejaVu Sans,sans-serif:charset=2713"), '✓'}
)

// match asks fontconfig for its best files, once and only when called.
func match(pattern string) func() []fontFile {
	return sync.OnceValue(func() (files []fontFile) {
		ctx, cancel := context.WithTimeout(context.Background(), matchDeadline)
		defer cancel()
		out, _ := exec.CommandContext(ctx, "fc-match", "--sort", "--format", "%{index} %{file}\n", pattern).Output() // none, without fontconfig
		for line := range strings.Lines(string(out)) {
			number, path, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
			if index, err := strconv.Atoi(number); err == nil && len(files) < maxMatches {
				files = append(files, fontFile{strings.Clone(path), index})
			}
		}
		return files
	})
}
