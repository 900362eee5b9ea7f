package voicelab

import (
	"encoding/binary"
	"math"
	"time"
)

// The voice detector works on the audio's own clock, in frames.
const (
	frame        = 20 * time.Millisecond
	loudRMS      = 400 // about -38 dBFS
	onsetFrames  = 3
	endFrames    = 25
	prefixFrames = 15
)

// detector finds speech by its energy.
type detector struct {
	rate     int
	position int // samples examined
	speaking bool
	contrary int // frames in a row that disagree with speaking
}

// advance examines new audio up to the next start or end of speech, and reports whether it found one.
func (d *detector) advance(audio []int16) bool {
	for size := samplesIn(d.rate, frame); d.position+size <= len(audio); {
		loud := RMS(audio[d.position:d.position+size]) >= loudRMS
		d.position += size
		d.contrary++
		if loud == d.speaking {
			d.contrary = 0
		}
		if loud && d.contrary == onsetFrames || !loud && d.contrary == endFrames {
			d.speaking, d.contrary = loud, 0
			return true
		}
	}
	return false
}

// onset is where the speech just found begins, with some lead.
func (d *detector) onset() int {
	return d.position - (onsetFrames+prefixFrames)*samplesIn(d.rate, frame)
}

func samplesIn(rate int, length time.Duration) int {
	return int(length * time.Duration(rate) / time.Second)
}

// RMS is the level of pcm, in sample units.
func RMS(pcm []int16) float64 {
	var sum float64
	for _, sample := range pcm {
		sum += float64(sample) * float64(sample)
	}
	return math.Sqrt(sum / float64(max(len(pcm), 1)))
}

// Tone is a warble that the voice detector takes for speech, and whose frames all differ.
func Tone(rate int, length time.Duration) []int16 {
	pcm := make([]int16, samplesIn(rate, length))
	for i := range pcm {
		seconds := float64(i) / float64(rate)
		pcm[i] = int16(8000 * math.Sin(2*math.Pi*311*seconds+20*math.Sin(7*seconds)))
	}
	return pcm
}

// Silence is that many zero samples.
func Silence(rate int, length time.Duration) []int16 { return make([]int16, samplesIn(rate, length)) }

// Bytes encodes PCM for the wire. The servers share no audio code with the adapters that they check.
func Bytes(pcm []int16) []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, pcm)
	return data
}

// Samples decodes PCM from the wire. ok is false for half a sample.
func Samples(data []byte) (pcm []int16, ok bool) {
	pcm = make([]int16, len(data)/2)
	_, err := binary.Decode(data, binary.LittleEndian, pcm)
	return pcm, err == nil && len(data)%2 == 0
}
