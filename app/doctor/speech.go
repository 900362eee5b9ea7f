package doctor

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"earshot/app/settings"
	"earshot/internal/i18n"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/speech"
	"earshot/speech/models"
	"earshot/speech/sample"
	"earshot/speech/whisperserver"
	"earshot/speech/worker"
)

const transcribeLimit = 2 * time.Minute

// Transcribe runs the recogniser on English speech at 16 kHz.
type Transcribe func(ctx context.Context, model speech.Model, pcm []int16) (string, error)

// Recogniser finds the chosen models and has each transcribe a sample. A new user hears of both missing parts at once.
func Recogniser(ctx context.Context, setting string, needed bool, transcribe Transcribe) (findings []Finding) {
	ctx, cancel := context.WithTimeout(ctx, transcribeLimit)
	defer cancel()
	chosen, err := models.ForSpeech(setting)
	if err != nil {
		return []Finding{Judge(i18n.T("Speech model"), needed, "", err), engineAlone(ctx, needed)}
	}
	for _, model := range chosen {
		findings = append(findings, Judge(i18n.T("Speech model"), needed, model.Path, nil), hearSample(ctx, model, needed, transcribe))
	}
	_, err = whisperserver.Usable(ctx)
	if err != nil && !errors.Is(err, whisperserver.ErrAbsent) {
		findings = append(findings, Finding{Skipped, "whisper-server", i18n.Tf("not used: %v", err)})
	}
	if _, err := models.Path(models.Parakeet); err != nil && setting == models.Speech {
		findings = append(findings, Finding{Skipped, "Parakeet", i18n.T("not installed; `earshot models get speech` adds it (740 MB), for far fewer errors")})
	}
	return findings
}

// SpokenLanguages warns of those in the user's list that none of the chosen models has.
func SpokenLanguages(setting string, spoken []string) []Finding {
	chosen, _ := models.ForSpeech(setting) // Recogniser reports a missing model
	unheard := slices.DeleteFunc(slices.Clone(spoken), func(tag string) bool {
		code, _, _ := strings.Cut(tag, "-")
		return slices.ContainsFunc(chosen, func(m speech.Model) bool { return m.Languages == nil || slices.Contains(m.Languages, code) })
	})
	if len(chosen) == 0 || len(unheard) == 0 {
		return nil
	}
	return []Finding{Judge(i18n.T("Language"), false, "", notices.LanguageNotHeard.Errorf("%s", strings.Join(unheard, ", ")))}
}

func engineAlone(ctx context.Context, needed bool) Finding {
	_, missing := worker.Library()
	if _, err := whisperserver.Usable(ctx); missing != nil && err != nil {
		return Judge(i18n.T("Recogniser"), needed, "", missing)
	}
	return Finding{Skipped, i18n.T("Recogniser"), i18n.T("it is installed, and needs the model")}
}

func hearSample(ctx context.Context, model speech.Model, needed bool, transcribe Transcribe) Finding {
	began := time.Now()
	text, err := transcribe(ctx, model, sample.Speech(speech.Rate))
	switch {
	case notices.CodeOf(err) == notices.LanguageUnknown:
		return Finding{Skipped, i18n.T("Recogniser"), i18n.T("the model loads, but the sample is in English, which it does not know")}
	case err != nil:
		err = notices.RecogniserFailed.Wrap(err)
	case !strings.Contains(strings.ToLower(text), sample.Word):
		err = notices.RecogniserWrong.Err()
	}
	return Judge(i18n.T("Recogniser"), needed, i18n.Tf("started and heard “%s” in %.1f s", text, time.Since(began).Seconds()), err)
}

// CloudBinding runs `binding test`, if live allows that.
func CloudBinding(ctx context.Context, name string, live bool, do settings.Client) Finding {
	if !live {
		return Finding{Skipped, i18n.Tf("Binding %s", name), i18n.T("`earshot doctor --live` connects to its provider, which may charge for that")}
	}
	return testBinding(ctx, name, true, do)
}

func testBinding(ctx context.Context, name string, needed bool, do settings.Client) Finding {
	reply, err := do(ctx, protocol.Command{Op: protocol.OpBindingTest, ID: name})
	return Judge(i18n.Tf("Binding %s", name), needed, reply.Text, err)
}
