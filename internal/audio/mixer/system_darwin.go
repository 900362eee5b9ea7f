package mixer

import (
	"encoding/binary"
	"fmt"
	"math"
	"sync"
	"unsafe"

	"golang.org/x/sys/unix"

	"earshot/internal/platform/macos"
)

const (
	systemObject = 1
	utf8Encoding = 0x08000100
)

// property is an AudioObjectPropertyAddress, of the main element.
type property struct{ selector, scope, element uint32 }

func propertyOf(selector, scope string) *property {
	return &property{selector: binary.BigEndian.Uint32([]byte(selector)), scope: binary.BigEndian.Uint32([]byte(scope))}
}

var (
	defaultOutput = propertyOf("dOut", "glob")
	deviceForUID  = propertyOf("uidd", "glob")
	deviceUID     = propertyOf("uid ", "glob")
	outputMute    = propertyOf("mute", "outp")
	inputMute     = propertyOf("mute", "inpt")
	inputVolume   = propertyOf("volm", "inpt")
)

// coreAudio holds the functions of Core Audio and Core Foundation that are used here.
type coreAudio struct {
	get       func(object uint32, p *property, qualifierSize uint32, qualifier unsafe.Pointer, size *uint32, value unsafe.Pointer) int32
	set       func(object uint32, p *property, qualifierSize uint32, qualifier unsafe.Pointer, size uint32, value unsafe.Pointer) int32
	newString func(allocator uintptr, text string, encoding uint32) uintptr
	getString func(text uintptr, buffer *byte, size int, encoding uint32) bool
	release   func(object uintptr)
}

var load = sync.OnceValue(func() *coreAudio {
	c, audio, foundation := &coreAudio{}, macos.Framework("CoreAudio"), macos.Framework("CoreFoundation")
	audio.Bind(&c.get, "AudioObjectGetPropertyData")
	audio.Bind(&c.set, "AudioObjectSetPropertyData")
	foundation.Bind(&c.newString, "CFStringCreateWithCString")
	foundation.Bind(&c.getString, "CFStringGetCString")
	foundation.Bind(&c.release, "CFRelease")
	return c
})

func connect() (system, error) { return load(), nil }

func (*coreAudio) close() {}

func failure(status int32) error {
	if status != 0 {
		return fmt.Errorf("status %d from Core Audio", status)
	}
	return nil
}

func read[T uint32 | uintptr](c *coreAudio, object uint32, p *property) (value T, err error) {
	size := uint32(unsafe.Sizeof(value))
	err = failure(c.get(object, p, 0, nil, &size, unsafe.Pointer(&value)))
	return value, err
}

// device finds a device by its UID. One that is not plugged in is 0, on which every call fails.
func (c *coreAudio) device(uid string) (device uint32) {
	text := c.newString(0, uid, utf8Encoding)
	if text == 0 {
		return 0
	}
	defer c.release(text)
	size := uint32(unsafe.Sizeof(device))
	c.get(systemObject, deviceForUID, uint32(unsafe.Sizeof(text)), unsafe.Pointer(&text), &size, unsafe.Pointer(&device))
	return device
}

// inputMuted allows for microphones that have no switch, or no volume.
func (c *coreAudio) inputMuted(deviceID string) (bool, error) {
	device := c.device(deviceID)
	muted, _ := read[uint32](c, device, inputMute)
	level, err := read[uint32](c, device, inputVolume)
	return muted != 0 || err == nil && math.Float32frombits(level) == 0, nil
}

func (c *coreAudio) channels() ([]channel, error) {
	speaker, err := read[uint32](c, systemObject, defaultOutput)
	if err != nil {
		return nil, err
	}
	text, err := read[uintptr](c, speaker, deviceUID)
	if err != nil {
		return nil, err
	}
	defer c.release(text)
	var buffer [512]byte
	muted, err := read[uint32](c, speaker, outputMute)
	if hasSwitch := err == nil; !hasSwitch || !c.getString(text, &buffer[0], len(buffer), utf8Encoding) {
		return nil, nil
	}
	uid := unix.ByteSliceToString(buffer[:])
	return []channel{{id: uid, owner: uid, muted: muted != 0, audible: true}}, nil
}

func (c *coreAudio) setMuted(id string, muted bool) error {
	var flag uint32
	if muted {
		flag = 1
	}
	return failure(c.set(c.device(id), outputMute, 0, nil, uint32(unsafe.Sizeof(flag)), unsafe.Pointer(&flag)))
}

func (c *coreAudio) unmuteAbsent(owner string) error { return c.setMuted(owner, false) }
