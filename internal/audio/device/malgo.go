//go:build cgo

package device

import (
	"runtime"
	"unsafe"

	"github.com/gen2brain/malgo"
)

func (d direction) connect() (server malgo.Context, disconnect func(), err error) {
	var pinner runtime.Pinner
	defer pinner.Unpin()
	application := &[]byte("Earshot\x00")[0]
	pinner.Pin(application)
	allocated, err := malgo.InitContext(backends, malgo.ContextConfig{Pulse: malgo.PulseContextConfig{PApplicationName: application}}, nil)
	if err != nil {
		return server, nil, d.notFound.Causef(err, "%v", noServer)
	}
	disableLookup(allocated.Context)
	return allocated.Context, func() {
		_ = allocated.Uninit() // fails only for a nil context
		allocated.Free()
	}, nil
}

func (d direction) start(deviceName string, rate int, transfer func([]int16)) (_ started, err error) {
	if err := d.permitted(); err != nil {
		return nil, err
	}
	server, disconnect, err := d.connect()
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			disconnect()
		}
	}()

	// Always by id: a stream on "the default" is moved without notice when its device goes, even to a monitor.
	id, err := d.resolve(server, deviceName)
	if err != nil {
		return nil, err
	}
	var pinner runtime.Pinner
	defer pinner.Unpin()
	pinner.Pin(id)
	config := malgo.DefaultDeviceConfig(d.kind())
	config.SampleRate = uint32(rate)
	config.PeriodSizeInMilliseconds = uint32(d.period.Milliseconds())
	config.Periods = uint32(d.periods)
	config.NoFixedSizedCallback = 1 // saves a buffer's delay
	config.Capture = malgo.SubConfig{DeviceID: unsafe.Pointer(id), Format: malgo.FormatS16, Channels: 1}
	config.Playback = config.Capture
	config.Pulse = malgo.PulseDeviceConfig{StreamNameCapture: "Microphone", StreamNamePlayback: "Voice"}
	callback := func(out, _ []byte, _ uint32) { transfer(asSamples(out)) }
	if d.input {
		callback = func(_, in []byte, _ uint32) { transfer(asSamples(in)) }
	}
	r := &running{server: server, id: id, disconnect: disconnect}
	r.device, err = malgo.InitDevice(server, config, malgo.DeviceCallbacks{Data: callback})
	if err != nil {
		return nil, err
	}
	if err := r.device.Start(); err != nil {
		r.device.Uninit()
		return nil, err
	}
	return r, nil
}

// running is a started device.
type running struct {
	server     malgo.Context
	id         *malgo.DeviceID
	device     *malgo.Device
	disconnect func()
}

func (r *running) deviceID() string { return idText(*r.id) }

func (r *running) list() []Info {
	devices, _ := r.server.Devices(r.device.Type())
	return describeAll(devices)
}

func (r *running) stop() {
	// Uninit alone hangs once the device is gone. Stop then reports an error, but it has stopped the thread.
	_ = r.device.Stop()
	r.device.Uninit()
	r.disconnect()
}

func asSamples(b []byte) []int16 {
	return unsafe.Slice((*int16)(unsafe.Pointer(unsafe.SliceData(b))), len(b)/2)
}

func (d direction) kind() malgo.DeviceType {
	if d.input {
		return malgo.Capture
	}
	return malgo.Playback
}

func (d direction) resolve(server malgo.Context, deviceName string) (*malgo.DeviceID, error) {
	devices, err := server.Devices(d.kind())
	if err != nil {
		return nil, err
	}
	index, err := d.choose(describeAll(devices), deviceName)
	if err != nil {
		return nil, err
	}
	return new(devices[index].ID), nil
}

func (d direction) list() ([]Info, error) {
	server, disconnect, err := d.connect()
	if err != nil {
		return nil, err
	}
	defer disconnect()
	devices, err := server.Devices(d.kind())
	return describeAll(devices), err
}

func describeAll(devices []malgo.DeviceInfo) []Info {
	listed := make([]Info, len(devices))
	for i, device := range devices {
		listed[i] = describe(idText(device.ID), device.Name(), device.IsDefault != 0)
	}
	return listed
}
