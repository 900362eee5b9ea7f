//go:build linux && cgo

package echo

import (
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"gonum.org/v1/gonum/dsp/fourier"

	"earshot/internal/audio"
	"earshot/internal/audio/vad"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/voice"
)

const replyText = "I have put that in the draft. It asks the agent to add a retry to the upload function, with a short pause " +
	"between attempts. Say send it when you are ready. The tests passed, and six files were changed. Which database should " +
	"it use, the local one or the shared one? Okay. She sells fresh fish, such as sea bass, on the south shore."

type speech struct {
	speaker string
	rate    int
}

var spoken sync.Map

// reply is about twenty seconds of a flite voice, at a provider's usual level.
func reply(t testing.TB, speaker string, rate int) []int16 {
	if pcm, ok := spoken.Load(speech{speaker, rate}); ok {
		return pcm.([]int16)
	}
	path := filepath.Join(t.TempDir(), "reply.wav")
	desktop.Run(t, "flite", "-voice", speaker, "-t", replyText, "-o", path)
	pcm := atLevel(voice.Samples(t, path, rate), -22)
	spoken.Store(speech{speaker, rate}, pcm)
	return pcm
}

func decibels(pcm []int16) float64 {
	var sum float64
	for _, sample := range pcm {
		sum += float64(sample) * float64(sample)
	}
	return 10 * math.Log10(sum/float64(len(pcm))/(1<<30)+1e-12)
}

func amplitude(decibels float64) float64 { return math.Pow(10, decibels/20) }

func atLevel(pcm []int16, level float64) []int16 {
	gain, scaled := amplitude(level-decibels(pcm)), make([]int16, len(pcm))
	for i, sample := range pcm {
		scaled[i] = audio.Clip(gain * float64(sample))
	}
	return scaled
}

// replies is half a second of silence and then replies of many lengths, with pauses between them.
func replies(speech []int16, rate, seconds int, seed uint64) []int16 {
	random := rand.New(rand.NewPCG(seed, 1))
	played := make([]int16, rate/2)
	for len(played) < seconds*rate {
		start := random.IntN(len(speech) - 10*rate)
		played = append(played, speech[start:start+4*rate+random.IntN(6*rate)]...)
		played = append(played, make([]int16, rate/4+random.IntN(2*rate))...)
	}
	return played[:seconds*rate]
}

// room is the way from the speaker to the microphone.
type room struct {
	delay   float64 // seconds
	gain    float64 // dB
	reverb  float64 // seconds to fall by 60 dB
	direct  float64 // dB by which the direct sound exceeds the reverberation
	drift   int     // parts per million
	distort bool
	seed    uint64
}

// echo is what the microphone hears of played.
func (r room) echo(played []int16, playbackRate, captureRate int) []int16 {
	const million = 1_000_000
	if r.distort {
		played = slices.Clone(played)
		for i, sample := range played {
			played[i] = int16(12000 * math.Tanh(float64(sample)/12000))
		}
	}
	resampler := audio.NewResampler(playbackRate/1000*million, captureRate/1000*(million+r.drift))
	played = resampler.Flush(resampler.Process(nil, played))

	const size = 1 << 15
	random := rand.New(rand.NewPCG(r.seed, 2))
	response, ring := make([]float64, size), int(r.reverb*float64(captureRate))
	response[0] = 1
	for i := captureRate / 500; i < ring; i++ {
		response[i] = amplitude(-r.direct-60*float64(i)/float64(ring)) * math.Sqrt(13.8/float64(ring)) * random.NormFloat64()
	}
	fft := fourier.NewFFT(size)
	gains := fft.Coefficients(nil, response)
	delay := int(r.delay * float64(captureRate))
	sum := make([]float64, delay+len(played)+size)
	for start := 0; start < len(played); start += size / 2 {
		block := make([]float64, size)
		for i, sample := range played[start:min(start+size/2, len(played))] {
			block[i] = float64(sample) * amplitude(r.gain) / size
		}
		bins := fft.Coefficients(nil, block)
		for i := range bins {
			bins[i] *= gains[i]
		}
		for i, value := range fft.Sequence(block, bins) {
			sum[delay+start+i] += value
		}
	}
	heard := make([]int16, len(sum))
	for i, value := range sum {
		heard[i] = audio.Clip(value)
	}
	return heard
}

// scene is a call: what is played, and what the microphone hears meanwhile.
type scene struct {
	captureRate, playbackRate int
	played, heard             []int16
	// lead, if set, is how many seconds early the canceller learns of playback at a given time.
	lead                  func(seconds float64) float64
	mutedFrom, mutedUntil float64
}

// newScene starts with only the room's noise, at -60 dB, in the microphone.
func newScene(t testing.TB, speaker string, captureRate, playbackRate, seconds int, seed uint64) *scene {
	s := &scene{captureRate: captureRate, playbackRate: playbackRate, heard: make([]int16, seconds*captureRate)}
	s.played = replies(reply(t, speaker, playbackRate), playbackRate, seconds, seed)
	random := rand.New(rand.NewPCG(seed, 3))
	for i := range s.heard {
		s.heard[i] = int16(33 * random.NormFloat64())
	}
	return s
}

func (s *scene) index(seconds float64) int {
	return min(int(seconds*float64(s.captureRate)), len(s.heard))
}

func (s *scene) mix(at float64, pcm []int16) {
	heard := s.heard[s.index(at):]
	for i := range min(len(pcm), len(heard)) {
		heard[i] = audio.Clip(float64(heard[i]) + float64(pcm[i]))
	}
}

// loop puts the speaker into the microphone between two times.
func (s *scene) loop(r room, from, to float64) {
	s.mix(from, r.echo(s.played, s.playbackRate, s.captureRate)[s.index(from):s.index(to)])
}

// run returns what leaves the canceller, and for how many frames it was not working.
// Playback arrives in uneven pieces, up to 30 ms early, as from a real device.
func (s *scene) run(t testing.TB) (out []int16, halfDuplex int) {
	c, random := newCanceller(t, s.captureRate, s.playbackRate), rand.New(rand.NewPCG(4, 5))
	out = slices.Clone(s.heard)
	for frame, given := 0, 0; frame < len(out)/c.frame; frame++ {
		seconds, lead := float64(frame+1)/framesPerSecond, 0.03*random.Float64()
		if s.lead != nil {
			lead += s.lead(seconds)
		}
		due := min(max(given, int((seconds+lead)*float64(s.playbackRate))), len(s.played))
		c.Played(s.played[given:due])
		given = due
		if pcm := out[frame*c.frame:][:c.frame]; seconds > s.mutedFrom && seconds < s.mutedUntil {
			c.Reset()
			clear(pcm)
		} else {
			c.Process(pcm)
		}
		if !c.Working() {
			halfDuplex++
		}
	}
	return out, halfDuplex
}

// speechAt lists the times at which speech begins, either for our own detector or for one that goes by energy.
// That one is touchier than any provider's: -50 dB for two frames.
func speechAt(pcm []int16, rate int) (times []float64) {
	frame, loud, ours, speaking := rate/framesPerSecond, 0, vad.New(rate), false
	for start := 0; start+frame <= len(pcm); start += frame {
		loud++
		if decibels(pcm[start:start+frame]) < -50 {
			loud = 0
		}
		was := speaking
		speaking = ours.Push(pcm[start:start+frame]) || loud >= 2
		if speaking && !was {
			times = append(times, float64(start+frame)/float64(rate))
		}
	}
	return times
}

// noticedAfter is how long a voice that begins at that time takes to trip voicelab's detector, -38 dB for three
// frames. It is infinite if the whole interruption goes by.
func (s *scene) noticedAfter(out []int16, at float64) float64 {
	frames, loud := 0, 0
	for frame := range slices.Chunk(out[s.index(at):s.index(at+interruptionSeconds)], s.captureRate/framesPerSecond) {
		frames++
		loud++
		if decibels(frame) < -38 {
			loud = 0
		}
		if loud == 3 {
			return float64(frames) / framesPerSecond
		}
	}
	return math.Inf(1)
}

func newCanceller(t testing.TB, captureRate, playbackRate int) *Canceller {
	c, err := New(captureRate, playbackRate)
	if err != nil {
		t.Fatalf("%v: run `make test`", err)
	}
	t.Cleanup(c.Close)
	return c
}

const interruptionSeconds = 1.5

// interruption is the beginning of one of five sentences read by a person, a little softer than the reply.
func interruption(t testing.TB, index, rate int) []int16 {
	recordings := voice.Read(t)
	pcm := atLevel(voice.Samples(t, recordings[index%len(recordings)].Path, rate), -26)
	for decibels(pcm[:rate/framesPerSecond]) < -32 {
		pcm = pcm[rate/framesPerSecond:]
	}
	return atLevel(pcm[:int(interruptionSeconds*float64(rate))], -26)
}
