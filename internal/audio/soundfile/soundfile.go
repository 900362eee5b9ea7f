// Package soundfile reads WAV and FLAC files as mono 16-bit PCM.
package soundfile

import (
	"bufio"
	"errors"
	"io"
	"log"
	"os"

	"github.com/mewkiz/flac"

	"earshot/internal/audio"
	"earshot/internal/audio/wav"
	"earshot/internal/notices"
)

// The sample rates that a FLAC file may have.
const lowestRate, highestRate = 4000, 384000

// Read decodes a recording for the wake word by its content, whatever its name, and converts it to rate.
func Read(path string, rate int) ([]int16, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, notices.FileUnreadable.Errorf("%v", errors.Unwrap(err))
	}
	defer file.Close()
	return Decode(file, rate, notices.WakeFileInvalid)
}

// Decode is Read for an open file. invalid is the code for what is neither WAV nor sound FLAC.
func Decode(file io.Reader, rate int, invalid notices.Code) ([]int16, error) {
	in := bufio.NewReader(file)
	magic, err := in.Peek(3)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, notices.FileUnreadable.Errorf("%v", errors.Unwrap(err))
	}
	switch string(magic) {
	case "RIF", "RF6":
		return wav.Read(in, rate)
	case "fLa", "ID3":
		return decodeFLAC(in, rate, invalid)
	}
	return nil, invalid.Errorf("no WAV or FLAC header")
}

// decodeFLAC gives a file that was cut short the samples that it has, as wav.Read does.
func decodeFLAC(in io.Reader, rate int, invalid notices.Code) (pcm []int16, err error) {
	defer func() {
		if recover() != nil { // the decoder indexes with values from the file
			pcm, err = nil, invalid.Errorf("damaged FLAC")
		}
	}()
	// At 24 and 176.4 kHz the decoder logs a request for sample files with every block.
	defer log.SetOutput(log.Writer())
	log.SetOutput(io.Discard)

	stream, err := flac.New(in)
	if err != nil {
		return nil, invalid.Errorf("no WAV or FLAC header")
	}
	from := int(stream.Info.SampleRate)
	if from < lowestRate || from > highestRate {
		return nil, invalid.Errorf("a sample rate of %d Hz", from)
	}
	resampler := audio.NewResampler(from, rate)
	var mono []int16
	// A tag may follow the last sample. A length of 0 is unknown.
	for done, length := uint64(0), stream.Info.NSamples; length == 0 || done < length; done += uint64(len(mono)) {
		frame, err := stream.ParseNext()
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			break
		}
		if err != nil {
			return nil, invalid.Errorf("damaged FLAC")
		}
		scale := float64(1<<16) / float64(int64(len(frame.Subframes))<<stream.Info.BitsPerSample)
		mono = mono[:0]
		for i := range int(frame.BlockSize) {
			sum := 0.0
			for _, channel := range frame.Subframes {
				sum += float64(channel.Samples[i])
			}
			mono = append(mono, audio.Clip(sum*scale))
		}
		pcm = resampler.Process(pcm, mono)
		if len(pcm) > int(wav.MaxDuration.Seconds())*rate {
			return nil, notices.WAVTooLong.Errorf("the limit is %.0f minutes", wav.MaxDuration.Minutes())
		}
	}
	return resampler.Flush(pcm), nil
}
