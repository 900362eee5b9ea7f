package app

import (
	"context"

	"earshot/app/hotkeys"
	"earshot/assistant"
	"earshot/internal/audio/device"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/tray/panel"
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
	return h.chimes.play(ctx, h.settings.Current().Output, notices.ToneSuccess)
}

func (h panelHost) TestMicrophone(ctx context.Context, level func(float64)) error {
	// Even a cancelled test answers only once the microphone is free for the next.
	_, err := h.onLoop(context.WithoutCancel(ctx), func(reply assistant.Reply) {
		h.policy.TestMicrophone(ctx, level, func(err error) { reply(protocol.Reply{}, err) })
	})
	return err
}

// CatchHotkey returns "" if no key comes.
func (h panelHost) CatchHotkey(ctx context.Context, ready func()) string {
	setting := h.keys.Catch(ctx, ready)
	return hotkeys.Of(h.settings.Current().Settings)[setting]
}
