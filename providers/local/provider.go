// Package local is dictation by a speech model on this computer, with no account and no network.
package local

import (
	"context"
	"slices"

	"earshot/providers"
	"earshot/speech"
)

// Options are a binding's choices.
type Options struct {
	// Models has the preferred model, and maybe a second for the languages that it lacks.
	Models []speech.Model
	// Languages are those that the user speaks, as in the setting. With none, any may be spoken.
	Languages []string
	// Terms is asked whenever text is written, so that a change counts within a call. It may be nil.
	Terms func() Terms
}

// Terms are the user's own words.
type Terms struct {
	Vocabulary   []string
	Replacements map[string]string
}

// Provider returns the provider for one binding.
func (e *Engines) Provider(options Options) providers.Provider { return provider{e, options} }

type provider struct {
	engines *Engines
	options Options
}

func (provider) Traits() providers.Traits {
	return providers.Traits{InputRate: speech.Rate, LocalRecogniser: true}
}

// Dial waits for the model to load. Capture has begun by then, so that happens while the user speaks.
func (p provider) Dial(ctx context.Context, setup providers.Setup) (providers.Conn, error) {
	d, err := openDecoder(ctx, p.engines, p.options)
	if err != nil {
		return nil, err
	}
	return newConn(d, setup.Mode), nil
}

// Transcribe treats a recording of any length, at speech.Rate, as one hold of the talk key.
func (e *Engines) Transcribe(ctx context.Context, options Options, pcm []int16) (providers.Transcript, error) {
	d, err := openDecoder(ctx, e, options)
	if err != nil {
		return providers.Transcript{}, err
	}
	defer d.close()
	u, ear := newUtterance(""), newEar()
	for chunk := range slices.Chunk(pcm, speech.Rate) {
		ear.listen(chunk, u.add)
	}
	u.end(ear.flush())
	for p := u.settle(); p != nil; p = u.settle() {
		p.latest, err = d.decode(ctx, clipOf(p))
		if err != nil {
			return providers.Transcript{}, err
		}
	}
	return d.finalOf(u), nil
}
