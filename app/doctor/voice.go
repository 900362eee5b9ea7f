package doctor

import (
	"context"
	"slices"
	"strings"
	"time"

	"earshot/internal/i18n"
	"earshot/internal/notices"
	"earshot/speech/worker"
)

// Voice has the local voice render a sentence, which is not played. Earshot chimes where it cannot speak, so it only warns.
func Voice(ctx context.Context, spoken []string) Finding {
	voice := worker.NewVoice()
	defer voice.Close()
	began := time.Now()
	languages, err := voice.Languages(ctx)
	if err == nil {
		err = render(ctx, voice, languages)
	}
	lacking := slices.DeleteFunc(slices.Clone(spoken), func(language string) bool {
		code, _, _ := strings.Cut(language, "-")
		return slices.Contains(languages, code)
	})
	if err == nil && len(lacking) > 0 {
		err = notices.VoiceNoLanguage.Errorf("%s", strings.Join(lacking, ", "))
	}
	return Judge(i18n.T("Local voice"), false, i18n.Tf("started and spoke in %.1f s; its languages: %s", time.Since(began).Seconds(), strings.Join(languages, ", ")), err)
}

func render(ctx context.Context, voice *worker.Voice, languages []string) error {
	if len(languages) == 0 {
		return notices.VoiceNoLanguage.Err()
	}
	samples := 0
	err := voice.Speak(ctx, languages[0], "1, 2, 3.", func(pcm []int16) error {
		samples += len(pcm)
		return nil
	})
	if err == nil && samples == 0 {
		return notices.VoiceFailed.Err()
	}
	return err
}
