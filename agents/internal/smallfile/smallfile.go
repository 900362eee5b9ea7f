// Package smallfile reads the short files in which other programs keep their state.
package smallfile

import (
	"io"
	"os"
)

const maxSize = 64 << 10 // bytes

// Read returns nothing for a file that is missing or too large, or for a pipe or a device, which might never end.
func Read(path string) []byte {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() > maxSize {
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	content, _ := io.ReadAll(io.LimitReader(file, maxSize))
	return content
}
