package local

import (
	"context"
	"time"

	"earshot/speech"
	"earshot/speech/whisperserver"
)

// Waits are how long after key-up the text would come on this computer.
type Waits struct{ Parakeet, Small time.Duration }

// parakeetToSmall compares Parakeet's last pass over a hold with the small model's pass in the same engine,
// which always costs as much as 30 s of audio. It was measured on x86-64 with AVX2.
const parakeetToSmall = 0.5

// MeasureWaits times the small model, from which it estimates Parakeet before that is downloaded.
func MeasureWaits(ctx context.Context, small speech.Model) (Waits, error) {
	inWorker, err := timeOnePass(ctx, speech.Model{Path: small.Path})
	waits := Waits{Parakeet: time.Duration(parakeetToSmall * float64(inWorker)), Small: inWorker}
	if _, absent := whisperserver.Usable(ctx); err == nil && absent == nil {
		waits.Small, err = timeOnePass(ctx, small)
	}
	return waits, err
}

func timeOnePass(ctx context.Context, model speech.Model) (time.Duration, error) {
	recogniser, err := startRecogniser(ctx, model)
	if err != nil {
		return 0, err
	}
	defer recogniser.Stop()
	if err := recogniser.Await(ctx); err != nil {
		return 0, err
	}
	began := time.Now()
	_, err = recogniser.Recognise(ctx, speech.Request{PCM: make([]int16, 4*speech.Rate), Language: english})
	return time.Since(began), err
}
