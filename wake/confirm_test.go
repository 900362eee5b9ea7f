package wake

import (
	"compress/gzip"
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"earshot/internal/notices"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
	"earshot/wake/internal/mel"
)

func TestEnrolmentKeepsTheTextsThatMostTakesAgreeWith(t *testing.T) {
	long := strings.Repeat("Athena ", 30)
	for texts, want := range map[string][]string{
		"Athena.|I think.|Афина|Athena.|": {"Athena.", "Афина"},
		"Athena.|Computer.|Snowboy.":      nil,
		"Yeah.|Yeah.|Yeah.":               nil,
		"你好小易|你好小易|你好小易":                  nil,
		long + "|" + long + "|" + long:    nil,
	} {
		each := strings.Split(texts, "|")
		got, err := hearTakes(t.Context(), &scripted{texts: each}, make([][]int16, len(each)))
		must.Code(t, err, "")
		must.Equal(t, got.Heard, want)
		must.Equal(t, got.HeardBy != "", want != nil)
	}
}

func TestWhatTheSecondStageMayDo(t *testing.T) {
	type powers struct{ add, refuse bool }
	heard := []string{"Hey Earshot."}
	for name, c := range map[string]struct {
		model      Model
		recogniser Recogniser
		want       powers
	}{
		"it heard the takes":       {Model{wording: wording{heard, "scripted"}}, &scripted{}, powers{true, true}},
		"another heard them":       {Model{wording: wording{heard, "other"}}, &scripted{}, powers{add: true}},
		"there is only a name":     {Model{Phrase: phrase}, &scripted{}, powers{add: true}},
		"the name cannot be read":  {Model{Phrase: "你好小易"}, &scripted{}, powers{}},
		"there is not even a name": {Model{}, &scripted{}, powers{}},
		"there is no recogniser":   {Model{Phrase: phrase, wording: wording{heard, "scripted"}}, nil, powers{}},
	} {
		b := thresholdsFor(0.5, newConfirmer(&c.model, c.recogniser)).inNoise
		if got := (powers{b.least < usual, b.sure > usual}); got != c.want {
			t.Errorf("when %s: %+v", name, got)
		}
	}
}

func TestTheRecogniserDecidesADoubtfulHit(t *testing.T) {
	const quiet, noise = 1, 0
	backbone, model := loadBackbone(t), smallModel()
	model.wording.Heard = []string{"Hey chatterbox."}
	for _, c := range []struct {
		score, clarity float32
		heard          string
		failure        notices.Code
		wakes          bool
	}{
		{0.4, quiet, "Hey, Chatterbox, add a", "", true},
		{1, quiet, "A cheddar block.", "", false},
		{0.15, noise, "A. Chatterbons.", "", true},
		{0.5, noise, "Brown sugar.", "", false},
		{0.7, noise, "", "", true},
		{0.6, noise, "", "", false},
		{0.7, quiet, "", notices.RecogniserFailed, true},
		{0.6, quiet, "", notices.RecogniserFailed, false},
	} {
		recogniser := &scripted{texts: []string{c.heard}}
		if c.failure != "" {
			recogniser.err = c.failure.Err()
		}
		d := backbone.NewDetector(model, 0.5, recogniser)
		wakes, err := d.Confirm(t.Context(), d.hitOf(finding{score: c.score, band: d.trigger.bandAt(c.clarity)}, d.recent.last))
		must.Code(t, err, c.failure)
		if wakes != c.wakes || len(recogniser.clips) != 1 {
			t.Errorf("%+v woke: %v, after %d clips", c, wakes, len(recogniser.clips))
		}
	}
}

func releasedModel(t *testing.T) *Model {
	packed, err := os.Open(filepath.Join(desktop.Root(), "store", "testdata", "releases", "first", "wake.model.gz"))
	must.Equal(t, err, nil)
	defer packed.Close()
	unpacker, err := gzip.NewReader(packed)
	must.Equal(t, err, nil)
	content, err := io.ReadAll(unpacker)
	must.Equal(t, err, nil)
	model, err := parseModel(content)
	must.Code(t, err, "")
	return model
}

func TestAReleasedPhraseLosesNoWakeAndGainsByItsName(t *testing.T) {
	backbone, model, spoken := loadBackbone(t), releasedModel(t), say(t, phrase)
	// The phrase, ever deeper in other speech.
	var recordings [][]int16
	for share := 0.02; share < 4; share *= 1.5 {
		recordings = append(recordings, mixed(padded(spoken), say(t, "add a test for the parser"), 0, share*power(spoken)))
	}
	woken := func(recogniser Recogniser) (each []int) {
		detector := backbone.NewDetector(model, 0.5, recogniser)
		for _, pcm := range recordings {
			each = append(each, len(wakes(detector, pcm)))
		}
		return each
	}
	alone, agreeing := woken(nil), &scripted{texts: []string{"Hey, ear shot."}}
	must.Equal(t, []int{alone[0], alone[len(alone)-1]}, []int{1, 0})
	must.Equal(t, woken(&scripted{texts: []string{"Brown sugar."}}), alone)
	if both := woken(agreeing); slices.Compare(both, alone) <= 0 || slices.Max(both) != 1 {
		t.Errorf("with the recogniser it woke %v, and without it %v", both, alone)
	}

	clip := agreeing.clips[0]
	must.Equal(t, len(clip) > len(spoken) && len(clip) < len(spoken)+Rate, true)
	must.Equal(t, slices.ContainsFunc(recordings, func(pcm []int16) bool { return surrounds(pcm, clip, Rate, Rate+len(spoken)) }), true)

	_, err := backbone.NewDetector(model, 0.5, &scripted{err: notices.RecogniserFailed.Err()}).Scan(context.Background(), slices.Concat(recordings...))
	must.Code(t, err, notices.RecogniserFailed)
}

// surrounds reports whether clip is a part of pcm that covers the samples from start to end.
func surrounds(pcm, clip []int16, start, end int) bool {
	for at := max(0, end-len(clip)); at <= start; at++ {
		if slices.Equal(pcm[at:at+len(clip)], clip) {
			return true
		}
	}
	return false
}

func TestAClipLeavesOutTheNextWordOnlyInQuiet(t *testing.T) {
	const since = 30
	d := loadBackbone(t).NewDetector(smallModel(), 0.5, &scripted{})
	for clarity, beyond := range map[float32]int{0: 0, 1: since - tailInQuiet} {
		hit := d.hitOf(finding{usual, since, d.trigger.bandAt(clarity)}, d.recent.last)
		must.Equal(t, len(hit.Clip), d.model.clipSamples(since)-beyond*mel.Hop)
	}
}
