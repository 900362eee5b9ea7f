// Package wav reads and writes WAV files as mono 16-bit PCM.
package wav

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"time"

	"earshot/internal/audio"
	"earshot/internal/notices"
)

// MaxDuration is the longest recording that Read accepts.
const MaxDuration = time.Hour

// A writer that cannot seek back declares a size of about 2 or 4 GiB, or of zero.
const streamedSize = 0x7fff0000

type chunkHeader struct {
	ID   [4]byte
	Size uint32
}

// Read decodes integer or floating-point PCM, mixes its channels and converts it to rate.
// A file that was cut short gives the samples that it has.
func Read(r io.Reader, rate int) ([]int16, error) {
	in := bufio.NewReader(r)
	var file struct {
		chunkHeader
		Form [4]byte
	}
	if err := binary.Read(in, binary.LittleEndian, &file); err != nil {
		return nil, unreadable(err)
	}
	if id := string(file.ID[:]); id != "RIFF" && id != "RF64" || string(file.Form[:]) != "WAVE" {
		return nil, notices.WAVInvalid.Errorf("no WAV header")
	}
	var layout *format
	for offset := int64(len(file.Form)); ; {
		var chunk chunkHeader
		err := binary.Read(in, binary.LittleEndian, &chunk)
		if err != nil {
			return nil, unreadable(err)
		}
		offset += int64(binary.Size(chunk))
		size := int64(chunk.Size)
		body := io.LimitReader(in, size+size%2)
		switch string(chunk.ID[:]) {
		case "fmt ":
			if layout, err = readFormat(body); err != nil {
				return nil, err
			}
		case "data":
			switch {
			case layout == nil:
				return nil, notices.WAVInvalid.Errorf("the sound comes before its format")
			case size >= streamedSize, size == 0 && (int64(file.Size) <= offset || file.Size >= streamedSize):
				return readSamples(in, layout, rate)
			case size/int64(layout.FrameBytes) > layout.maxFrames():
				return nil, tooLong()
			}
			return readSamples(io.LimitReader(in, size), layout, rate)
		}
		if _, err := io.Copy(io.Discard, body); err != nil {
			return nil, unreadable(err)
		}
		offset += size + size%2
	}
}

func readSamples(in io.Reader, layout *format, rate int) ([]int16, error) {
	var pcm, mono []int16
	resampler := audio.NewResampler(int(layout.Rate), rate)
	frameBytes := int(layout.FrameBytes)
	block := make([]byte, 1<<16/frameBytes*frameBytes)
	for frames := int64(0); ; {
		count, err := io.ReadFull(in, block)
		if err != nil && !ended(err) {
			return nil, unreadable(err)
		}
		mono = layout.appendMono(mono[:0], block[:count])
		frames += int64(len(mono))
		if frames > layout.maxFrames() {
			return nil, tooLong()
		}
		pcm = resampler.Process(pcm, mono)
		if count < len(block) {
			return resampler.Flush(pcm), nil
		}
	}
}

func ended(err error) bool { return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) }

func unreadable(err error) error {
	if ended(err) {
		return notices.WAVInvalid.Errorf("it ends before any sound")
	}
	return notices.WAVInvalid.Errorf("%v", err)
}

func tooLong() error {
	return notices.WAVTooLong.Errorf("the limit is %.0f minutes", MaxDuration.Minutes())
}
