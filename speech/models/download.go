package models

import (
	"context"
	"io"
	"time"
)

const progressEvery = 100 * time.Millisecond

// Download is Get from the network, for a caller that draws its own progress.
func Download(ctx context.Context, name string, progress func(bytes, total int64)) error {
	_, err := get(ctx, name, network{func(_ file, total int64) io.Writer {
		var bytes int64
		var told time.Time
		return writerFunc(func(p []byte) (int, error) {
			bytes += int64(len(p))
			if time.Since(told) >= progressEvery {
				told = time.Now()
				progress(bytes, total)
			}
			return len(p), nil
		})
	}})
	return err
}
