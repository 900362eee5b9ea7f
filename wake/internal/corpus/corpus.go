// Package corpus reads the recordings that the tables are built from and the detector is measured on, and keeps the two apart.
package corpus

import (
	"fmt"
	"hash/crc32"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"earshot/internal/audio/soundfile"
	"earshot/wake/internal/mel"
)

// Recording is a line of the corpus's manifest.
type Recording struct {
	Path, Folder, Text string
	Start, End         int // of the speech, in samples; 0 where the manifest does not say
	// ForTables marks background speech that the tables are built from. Nothing is measured on it.
	ForTables bool
}

// Open reads the manifest of the corpus in root.
func Open(root string) ([]Recording, error) {
	manifest, err := os.ReadFile(filepath.Join(root, "manifest.tsv"))
	if err != nil {
		return nil, err
	}
	var recordings []Recording
	for i, line := range strings.Split(strings.TrimRight(string(manifest), "\n"), "\n")[1:] {
		fields := strings.Split(line, "\t")
		if len(fields) != 8 {
			return nil, fmt.Errorf("line %d of the manifest has %d fields", i+2, len(fields))
		}
		file, start, end, speaker, text := fields[0], fields[2], fields[3], fields[4], fields[7]
		recordings = append(recordings, Recording{
			Path: filepath.Join(root, file), Folder: path.Dir(file), Text: text,
			Start: samples(start), End: samples(end), ForTables: forTables(file, speaker),
		})
	}
	return recordings, nil
}

func samples(seconds string) int {
	value, _ := strconv.ParseFloat(seconds, 64)
	return int(value * mel.Rate)
}

// forTables takes two thirds of the English readers. The commands have no speaker labels and the Mandarin
// has one speaker, so of those it takes a third of the files.
func forTables(file, speaker string) bool {
	third := func(name string) bool { return crc32.ChecksumIEEE([]byte(name))%3 == 0 }
	if path.Dir(file) == "background/en-read" {
		return !third(speaker)
	}
	return strings.HasPrefix(file, "background/") && third(file)
}

// Samples decodes the recording.
func (r Recording) Samples() ([]int16, error) { return soundfile.Read(r.Path, mel.Rate) }
