package doctor

import (
	"context"
	"slices"
	"strings"
	"time"

	"earshot/assets"
	"earshot/internal/audio"
	"earshot/internal/audio/device"
	"earshot/internal/audio/echo"
	"earshot/internal/audio/playback"
	"earshot/internal/i18n"
	"earshot/internal/mic"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/speech"
)

const (
	second = mic.Rate / mic.FrameSamples // in frames
	// A microphone that filters out noise gives zeros until somebody speaks, so a silent one gets longer.
	leastHeard, mostHeard = second / 2, 2 * second

	chimeLimit = 5 * time.Second
)

// Microphone listens to the one with that name, or to the default for "". It keeps only the loudness.
func Microphone(ctx context.Context, name string) Finding {
	subject := i18n.T("Microphone")
	level, live, err := listen(ctx, name)
	if err != nil {
		finding := Judge(subject, true, "", err)
		devices, _ := device.List()
		return withChoices(finding, "audio.input", name, devices.Inputs)
	}
	info, _ := device.Input(name)
	if !live {
		return Judge(subject, false, "", notices.MicSilent.Errorf("%s", info.Description))
	}
	return Finding{Passed, subject, i18n.Tf("%s: heard sound, at %.0f%% of the meter", info.Description, 100*level)}
}

// listen returns the highest level, and whether any sample differed from zero.
func listen(ctx context.Context, name string) (level float64, live bool, err error) {
	lease, err := mic.New(device.OpenInput, nil).Acquire(ctx, protocol.MicCall, name)
	if err != nil {
		return 0, false, err
	}
	defer func() { _ = lease.Release() }() // the process ends soon, and with it a device that will not close
	for heard := 0; heard < leastHeard || !live && heard < mostHeard; heard++ {
		frame, open := <-lease.Frames() // a device that stops ends the lease
		if !open {
			return 0, false, lease.Err()
		}
		level, live = max(level, audio.Level(frame.Samples[:])), live || frame.Samples != [mic.FrameSamples]int16{}
	}
	return level, live, nil
}

// Speaker plays a chime. Only a call with a voice model cannot do without it.
func Speaker(ctx context.Context, name string, needed bool) Finding {
	ctx, cancel := context.WithTimeout(ctx, chimeLimit)
	defer cancel()
	pcm, rate := assets.Sound(notices.ToneSuccess)
	err := playback.Once(ctx, device.OpenOutput, name, rate, pcm)
	devices, _ := device.List()
	if err != nil {
		return withChoices(Judge(i18n.T("Speaker"), needed, "", notices.LiveSpeakerLost.Wrap(err)), "audio.output", name, devices.Outputs)
	}
	if i := slices.IndexFunc(devices.Outputs, func(d device.Info) bool { return d.Name == name || name == "" && d.Default }); i >= 0 {
		name = devices.Outputs[i].Description
	}
	return Finding{Passed, i18n.T("Speaker"), i18n.Tf("%s: played a chime", name)}
}

// withChoices adds what else a setting could name, when the device that it names has failed.
func withChoices(finding Finding, setting, name string, listed []device.Info) Finding {
	if name == "" {
		return finding
	}
	choices := []string{"default"}
	for _, info := range listed {
		if !info.Monitor {
			choices = append(choices, `"`+info.Description+`"`)
		}
	}
	finding.Text += "\n" + i18n.Tf("`earshot config set %s NAME` takes: %s", setting, strings.Join(choices, ", "))
	return finding
}

// EchoCanceller loads the library, without which a hands-free call is half duplex.
func EchoCanceller() Finding {
	canceller, err := echo.New(speech.Rate, speech.Rate)
	if err == nil {
		canceller.Close()
	}
	return Judge(i18n.T("Echo canceller"), false, i18n.T("loaded"), err)
}
