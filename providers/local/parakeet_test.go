//go:build linux

package local

import (
	"slices"
	"testing"

	"earshot/providers"
	"earshot/speech"
	"earshot/test/testkit/must"
	"earshot/test/testkit/voice"
)

// One test, because the model takes a gigabyte.
func TestTheRealParakeet(t *testing.T) {
	r := withParakeet(t)
	for _, said := range []string{"Send it.", "Don't send it yet.", "Yes.", "Start over."} {
		must.Equal(t, r.hear(samples(t, voice.Say(t, said))), providers.Transcript{Text: said, Final: true})
	}
	mustBeClose(t, r.dictateSlowly(sentence(t, 2), 1).Text, voice.Read(t)[2].Text)

	d, err := openDecoder(t.Context(), r.engines, r.options)
	must.Code(t, err, "")
	defer d.close()
	typing := voice.Noises(speech.Rate, 1)["typing"]
	heard, err := d.decode(t.Context(), clip{pcm: typing, upTo: second, voice: slices.Repeat([]bool{false}, second)})
	must.Code(t, err, "")
	must.Equal(t, heard.text, "")
	must.Equal(t, len(r.engines.running), 1) // none of that needed Whisper

	mandarin := r.hear(samples(t, voice.Corpus(t, "background/zh-read", 1)[0].Path))
	must.Contain(t, mandarin.Text, "政策环境")
	must.Equal(t, mandarin.LanguageUnclear(), false)
}
