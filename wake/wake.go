package wake

import (
	"io"
	"os"

	"earshot/internal/audio/soundfile"
	"earshot/internal/notices"
	"earshot/wake/internal/backbone"
	"earshot/wake/internal/mel"
)

// Rate is the sample rate of all audio here, which is mono.
const Rate = mel.Rate

// largestFile bounds the weights and a saved model, which are each under half of it.
const largestFile = 4 << 20

// Backbone is the speech network that enrolment and detection share. It is safe for concurrent use.
type Backbone struct{ network *backbone.Network }

// Load reads the weights that `earshot models get wake` installs.
func Load(weightsPath string) (*Backbone, error) {
	weights, err := readSmallFile(weightsPath)
	if err != nil {
		return nil, notices.WakeWeightsInvalid.Errorf("%v", err)
	}
	network, err := backbone.Parse(weights)
	if err != nil {
		return nil, notices.WakeWeightsInvalid.Errorf("%v", err)
	}
	return &Backbone{network}, nil
}

func readSmallFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, largestFile))
}

// ReadRecording decodes a WAV or FLAC file of up to an hour to Rate.
func ReadRecording(path string) ([]int16, error) { return soundfile.Read(path, Rate) }
