//go:build !linux

package worker

import "earshot/internal/notices"

func voiceFiles() (load, error) { return load{}, notices.VoiceEngineMissing.Err() }

func openVoice(load) (synthesiser, error) { return nil, notices.VoiceEngineMissing.Err() }
