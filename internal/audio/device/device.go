// Package device opens the system's microphone and speaker.
//
// Every opening makes its own connection to the sound server, so the next one recovers from whatever ended the last,
// and nothing stays open or ticking in between.
package device

import (
	"slices"
	"time"

	"earshot/internal/notices"
)

// direction is what differs between a microphone and a speaker.
type direction struct {
	input          bool
	period         time.Duration
	periods        int
	notFound, lost notices.Code
}

var (
	input  = direction{input: true, notFound: notices.LiveMicNotFound, lost: notices.LiveMicLost}
	output = direction{periods: 3, notFound: notices.LiveSpeakerNotFound, lost: notices.LiveSpeakerLost}
)

// started is a device as the platform's file opened it.
type started interface {
	// list asks the sound server for the devices of its kind. It is empty if there is no answer.
	list() []Info
	// deviceID is the Name under which the device is listed.
	deviceID() string
	stop()
}

type stream struct {
	watchdog *watchdog
	device   started
}

func (d direction) open(deviceName string, rate int, transfer func([]int16), lost func(error)) (*stream, error) {
	dog := newWatchdog()
	device, err := d.start(deviceName, rate, func(pcm []int16) {
		dog.feed()
		transfer(pcm)
	})
	if err != nil {
		return nil, d.notFound.Wrap(err)
	}
	present := func() bool {
		return slices.ContainsFunc(device.list(), func(listed Info) bool { return listed.Name == device.deviceID() })
	}
	go dog.watch(present, func() { lost(d.lost.Err()) })
	return &stream{dog, device}, nil
}

func (s *stream) Close() error {
	s.watchdog.stop()
	s.device.stop()
	return nil
}
