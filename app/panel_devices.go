package app

import (
	"context"
	"time"

	"earshot/assistant"
	"earshot/internal/audio"
	"earshot/internal/audio/device"
	"earshot/internal/audio/vad"
	"earshot/internal/mic"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/tray/panel"
)

const (
	micTestLimit = 10 * time.Second
	// These count frames of 20 ms.
	enoughSpeech = 40
	perLevel     = 3
	// catchLimit gives the hotkeys back if a page forgets to.
	catchLimit = 30 * time.Second
)

func (panelHost) Devices() (panel.Devices, error) {
	convert := func(listed []device.Info) []panel.Device {
		devices := make([]panel.Device, len(listed))
		for i, d := range listed {
			devices[i] = panel.Device{Name: d.Name, Description: d.Description, Default: d.Default, Monitor: d.Monitor}
		}
		return devices
	}
	found, err := device.List()
	return panel.Devices{Inputs: convert(found.Inputs), Outputs: convert(found.Outputs)}, err
}

func (h panelHost) TestSpeaker(ctx context.Context) error {
	return h.chime(ctx, h.config.Load().Output, notices.ToneSuccess)
}

// TestMicrophone takes an enrolment's place, so that it too shows in the tray and ends when the screen locks.
func (h panelHost) TestMicrophone(ctx context.Context, level func(float64)) error {
	// Even a cancelled test answers only once the microphone is free for the next.
	_, err := h.onLoop(context.WithoutCancel(ctx), func(reply assistant.Reply) {
		if h.microphoneBusy() {
			reply(protocol.Reply{}, notices.LiveMicBusy.Err())
			return
		}
		listen := func(ctx context.Context) error { return h.awaitSpeech(ctx, level) }
		h.borrowMicrophone(ctx, listen, func(err error) { reply(protocol.Reply{}, err) })
	})
	return err
}

func (h panelHost) awaitSpeech(ctx context.Context, level func(float64)) error {
	lease, err := h.microphone.Acquire(ctx, protocol.MicEnrolment, h.config.Load().Input)
	if err != nil {
		return err
	}
	defer func() { _ = lease.Release() }() // a quarantine shows by itself
	voice, tooLate := vad.New(mic.Rate), time.After(micTestLimit)
	for frames, voiced := 0, 0; voiced < enoughSpeech; frames++ {
		select {
		case frame, open := <-lease.Frames():
			if !open {
				return lease.Err()
			}
			if voice.Push(frame.Samples[:]) {
				voiced++
			}
			if frames%perLevel == 0 {
				level(audio.Level(frame.Samples[:]))
			}
		case <-tooLate:
			return notices.MicNoSpeech.Err()
		case <-ctx.Done():
			return notices.MicNoSpeech.Err()
		}
	}
	return nil
}

// CatchHotkey returns "" if no key comes.
func (h panelHost) CatchHotkey(ctx context.Context, ready func()) string {
	ctx, cancel := context.WithTimeout(ctx, catchLimit)
	defer cancel()
	caught := make(chan string, 1)
	h.keyCatcher.Store(&caught)
	defer h.keyCatcher.CompareAndSwap(&caught, nil)
	ready()
	select {
	case setting := <-caught:
		return hotkeysOf(h.config.Load().Settings)[setting]
	case <-ctx.Done():
		return ""
	}
}

// catchKey hands a key that went down to the page that is recording one, if there is such a page.
func (c *core) catchKey(setting string) (caught bool) {
	catcher := c.keyCatcher.Swap(nil)
	if catcher != nil {
		*catcher <- setting
	}
	return catcher != nil
}
