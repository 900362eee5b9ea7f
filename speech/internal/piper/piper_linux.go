// Package piper speaks with one of Piper's voices: espeak-ng turns text into phonemes, and the voice's network turns those into sound.
package piper

import (
	"context"
	"encoding/json"
	"math"
	"os"

	"earshot/internal/audio"
	"earshot/internal/notices"
	"earshot/speech"
	"earshot/speech/internal/onnx"
)

const (
	// peak is how loud each sentence is made. The network's own level varies from one to the next.
	peak = 0.6 * math.MaxInt16
	// silence is a peak below which there is nothing to make louder.
	silence = 0.01
)

// settings is the part of a voice's .onnx.json that is needed.
type settings struct {
	Audio struct {
		SampleRate int `json:"sample_rate"`
	}
	Espeak    struct{ Voice string }
	Language  struct{ Family string }
	Inference struct {
		Noise      float32 `json:"noise_scale"`
		Length     float32 `json:"length_scale"`
		WidthNoise float32 `json:"noise_w"`
	}
	PhonemeIDs map[string][]int64 `json:"phoneme_id_map"`
}

// Voice is a loaded voice, for one goroutine.
type Voice struct {
	settings settings
	session  *onnx.Session
}

// Open loads the voice at modelPath, whose settings are beside it.
func Open(library, modelPath string) (*Voice, error) {
	runtime, err := onnx.Load(library)
	if err != nil {
		return nil, notices.VoiceEngineMissing.Errorf("%v", err)
	}
	v := &Voice{}
	text, err := os.ReadFile(modelPath + ".json")
	if err == nil {
		err = json.Unmarshal(text, &v.settings)
	}
	if err == nil {
		v.session, err = runtime.Open(modelPath)
	}
	if err != nil {
		return nil, notices.VoiceFailed.Errorf("%v", err)
	}
	if v.settings.Audio.SampleRate <= 0 || len(v.settings.PhonemeIDs) == 0 {
		return nil, notices.VoiceFailed.Errorf("%s", modelPath+".json")
	}
	return v, nil
}

// Languages has the one that the voice was trained on.
func (v *Voice) Languages() []string { return []string{v.settings.Language.Family} }

// Say returns the sound of a sentence, or none if there is nothing in it to pronounce.
func (v *Voice) Say(ctx context.Context, _, sentence string) ([]int16, error) {
	sounds, err := phonemes(ctx, v.settings.Espeak.Voice, sentence)
	if err != nil || sounds == "" {
		return nil, err
	}
	ids, scales := v.idsOf(sounds), v.settings.Inference
	count := int64(len(ids))
	wave, err := v.session.Run(ctx, "output", onnx.Integers("input", ids, 1, count), onnx.Integers("input_lengths", []int64{count}, 1),
		onnx.Floats("scales", []float32{scales.Noise, scales.Length, scales.WidthNoise}, 3))
	if err != nil {
		return nil, notices.VoiceFailed.Errorf("%v", err)
	}
	resampler := audio.NewResampler(v.settings.Audio.SampleRate, speech.VoiceRate)
	return resampler.Flush(resampler.Process(nil, levelled(wave))), nil
}

// idsOf writes phonemes as the network was trained on them: between a start and an end mark, with padding after each.
func (v *Voice) idsOf(sounds string) []int64 {
	const padding, start, end = 0, 1, 2
	ids := []int64{start, padding}
	for _, sound := range sounds {
		for _, id := range v.settings.PhonemeIDs[string(sound)] {
			ids = append(ids, id, padding)
		}
	}
	return append(ids, end)
}

func levelled(wave []float32) []int16 {
	loudest := silence
	for _, sample := range wave {
		loudest = max(loudest, math.Abs(float64(sample)))
	}
	pcm := make([]int16, len(wave))
	for i, sample := range wave {
		pcm[i] = audio.Clip(float64(sample) * peak / loudest)
	}
	return pcm
}
