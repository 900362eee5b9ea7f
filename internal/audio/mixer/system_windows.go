package mixer

import (
	"errors"
	"unsafe"

	"golang.org/x/sys/windows"

	"earshot/internal/platform/win32"
)

var (
	enumeratorClass     = win32.GUID("{BCDE0395-E52F-467C-8E3D-C4579291692E}") // MMDeviceEnumerator
	enumeratorInterface = win32.GUID("{A95664D2-9614-4F35-A746-DE8DB63617E6}") // IMMDeviceEnumerator
	volumeInterface     = win32.GUID("{5CDF2C82-841E-4546-9722-0CF74078229A}") // IAudioEndpointVolume
)

// Places in the interfaces' tables of methods.
const (
	enumeratorGetDefault = 4
	enumeratorGetDevice  = 5

	deviceActivate = 3
	deviceGetID    = 5

	volumeGetScalar = 9
	volumeSetMute   = 14
	volumeGetMute   = 15
)

// endpoints is Windows' list of sound devices.
type endpoints struct{ enumerator *win32.Object }

func connect() (system, error) {
	if err := win32.StartCOM(); err != nil {
		return nil, err
	}
	enumerator, err := win32.CreateObject(enumeratorClass, enumeratorInterface)
	if err != nil {
		win32.StopCOM()
		return nil, err
	}
	return &endpoints{enumerator}, nil
}

func (e *endpoints) close() {
	e.enumerator.Release()
	win32.StopCOM()
}

// volume returns a device's IAudioEndpointVolume, which must be released.
func (e *endpoints) volume(deviceID string) (*win32.Object, error) {
	id, err := windows.UTF16PtrFromString(deviceID)
	if err != nil {
		return nil, err
	}
	var device, volume *win32.Object
	if err := e.enumerator.Call(enumeratorGetDevice, uintptr(unsafe.Pointer(id)), uintptr(unsafe.Pointer(&device))); err != nil {
		return nil, err
	}
	defer device.Release()
	err = device.Call(deviceActivate, uintptr(unsafe.Pointer(volumeInterface)), windows.CLSCTX_INPROC_SERVER, 0, uintptr(unsafe.Pointer(&volume)))
	return volume, err
}

func (e *endpoints) read(deviceID string) (muted bool, level float32, err error) {
	volume, err := e.volume(deviceID)
	if err != nil {
		return false, 0, err
	}
	defer volume.Release()
	var flag int32
	err = errors.Join(volume.Call(volumeGetMute, uintptr(unsafe.Pointer(&flag))), volume.Call(volumeGetScalar, uintptr(unsafe.Pointer(&level))))
	return flag != 0, level, err
}

func (e *endpoints) inputMuted(deviceID string) (bool, error) {
	muted, level, err := e.read(deviceID)
	return err == nil && (muted || level == 0), err
}

func (e *endpoints) channels() ([]channel, error) {
	const render, console = 0, 0
	var speaker *win32.Object
	if err := e.enumerator.Call(enumeratorGetDefault, render, console, uintptr(unsafe.Pointer(&speaker))); err != nil {
		return nil, err
	}
	defer speaker.Release()
	var text *uint16
	if err := speaker.Call(deviceGetID, uintptr(unsafe.Pointer(&text))); err != nil {
		return nil, err
	}
	defer windows.CoTaskMemFree(unsafe.Pointer(text))
	id := windows.UTF16PtrToString(text)
	muted, _, err := e.read(id)
	if err != nil {
		return nil, err
	}
	return []channel{{id: id, owner: id, muted: muted, audible: true}}, nil
}

func (e *endpoints) setMuted(id string, muted bool) error {
	volume, err := e.volume(id)
	if err != nil {
		return err
	}
	defer volume.Release()
	var flag uintptr
	if muted {
		flag = 1
	}
	return volume.Call(volumeSetMute, flag, 0)
}

func (e *endpoints) unmuteAbsent(owner string) error { return e.setMuted(owner, false) }
