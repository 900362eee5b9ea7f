package text

import (
	"log/slog"
	"sync"

	"github.com/longbridgeapp/opencc"
)

// Whisper mixes the two Chinese scripts even when it is prompted with one. The dictionaries load on first use.
var (
	Simplified  = converter("t2s")
	Traditional = converter("s2tw")
)

func converter(name string) func(string) string {
	load := sync.OnceValues(func() (*opencc.OpenCC, error) { return opencc.New(name) })
	return func(s string) string {
		converted := ""
		dictionary, err := load()
		if err == nil {
			converted, err = dictionary.Convert(s)
		}
		if err != nil {
			slog.Warn("cannot convert the Chinese script", "conversion", name)
			return s
		}
		return converted
	}
}
