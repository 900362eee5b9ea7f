package mixer

import (
	"errors"
	"runtime"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

var (
	coCreateInstance = windows.NewLazySystemDLL("ole32.dll").NewProc("CoCreateInstance")

	enumeratorClass     = guid("{BCDE0395-E52F-467C-8E3D-C4579291692E}") // MMDeviceEnumerator
	enumeratorInterface = guid("{A95664D2-9614-4F35-A746-DE8DB63617E6}") // IMMDeviceEnumerator
	volumeInterface     = guid("{5CDF2C82-841E-4546-9722-0CF74078229A}") // IAudioEndpointVolume
)

// Places in the interfaces' tables of methods.
const (
	methodRelease = 2

	enumeratorGetDefault = 4
	enumeratorGetDevice  = 5

	deviceActivate = 3
	deviceGetID    = 5

	volumeGetScalar = 9
	volumeSetMute   = 14
	volumeGetMute   = 15
)

func guid(text string) *windows.GUID {
	parsed, _ := windows.GUIDFromString(text) // the texts are constants
	return &parsed
}

// object is a COM object.
type object struct{ methods *[volumeGetMute + 1]uintptr }

//go:uintptrescapes
func (o *object) call(method int, arguments ...uintptr) error {
	result, _, _ := syscall.SyscallN(o.methods[method], append([]uintptr{uintptr(unsafe.Pointer(o))}, arguments...)...)
	return failure(result)
}

func (o *object) release() { _ = o.call(methodRelease) } // it returns a count

func failure(result uintptr) error {
	if int32(result) < 0 {
		return syscall.Errno(uint32(result))
	}
	return nil
}

// endpoints is Windows' list of sound devices.
type endpoints struct{ enumerator *object }

func connect() (system, error) {
	runtime.LockOSThread() // COM is initialised for a thread
	// S_FALSE says that it was already.
	err := windows.CoInitializeEx(0, windows.COINIT_MULTITHREADED)
	if err != nil && !errors.Is(err, syscall.Errno(windows.S_FALSE)) {
		runtime.UnlockOSThread()
		return nil, err
	}
	e := &endpoints{}
	result, _, _ := coCreateInstance.Call(uintptr(unsafe.Pointer(enumeratorClass)), 0, windows.CLSCTX_INPROC_SERVER,
		uintptr(unsafe.Pointer(enumeratorInterface)), uintptr(unsafe.Pointer(&e.enumerator)))
	if err := failure(result); err != nil {
		e.close()
		return nil, err
	}
	return e, nil
}

func (e *endpoints) close() {
	if e.enumerator != nil {
		e.enumerator.release()
	}
	windows.CoUninitialize()
	runtime.UnlockOSThread()
}

// volume returns a device's IAudioEndpointVolume, which must be released.
func (e *endpoints) volume(deviceID string) (*object, error) {
	id, err := windows.UTF16PtrFromString(deviceID)
	if err != nil {
		return nil, err
	}
	var device, volume *object
	if err := e.enumerator.call(enumeratorGetDevice, uintptr(unsafe.Pointer(id)), uintptr(unsafe.Pointer(&device))); err != nil {
		return nil, err
	}
	defer device.release()
	err = device.call(deviceActivate, uintptr(unsafe.Pointer(volumeInterface)), windows.CLSCTX_INPROC_SERVER, 0, uintptr(unsafe.Pointer(&volume)))
	return volume, err
}

func (e *endpoints) read(deviceID string) (muted bool, level float32, err error) {
	volume, err := e.volume(deviceID)
	if err != nil {
		return false, 0, err
	}
	defer volume.release()
	var flag int32
	err = errors.Join(volume.call(volumeGetMute, uintptr(unsafe.Pointer(&flag))), volume.call(volumeGetScalar, uintptr(unsafe.Pointer(&level))))
	return flag != 0, level, err
}

func (e *endpoints) inputMuted(deviceID string) (bool, error) {
	muted, level, err := e.read(deviceID)
	return err == nil && (muted || level == 0), err
}

func (e *endpoints) channels() ([]channel, error) {
	const render, console = 0, 0
	var speaker *object
	if err := e.enumerator.call(enumeratorGetDefault, render, console, uintptr(unsafe.Pointer(&speaker))); err != nil {
		return nil, err
	}
	defer speaker.release()
	var text *uint16
	if err := speaker.call(deviceGetID, uintptr(unsafe.Pointer(&text))); err != nil {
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
	defer volume.release()
	var flag uintptr
	if muted {
		flag = 1
	}
	return volume.call(volumeSetMute, flag, 0)
}

func (e *endpoints) unmuteAbsent(owner string) error { return e.setMuted(owner, false) }
