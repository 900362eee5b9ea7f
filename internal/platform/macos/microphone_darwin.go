package macos

import (
	"runtime"

	"github.com/ebitengine/purego/objc"

	"earshot/internal/notices"
)

// AVAuthorizationStatus. The others are restricted and denied.
const (
	notDetermined = 0
	authorized    = 3
)

// MayRecord fails unless the user has allowed the microphone, and has macOS ask if they never said.
// Without that permission a device opens as usual and gives silence. Any goroutine may call it.
func MayRecord() (err error) {
	audio := Framework("AVFoundation").Constant("AVMediaTypeAudio")
	runtime.LockOSThread() // a pool belongs to its thread
	defer runtime.UnlockOSThread()
	pooled(func() {
		switch devices := Class("AVCaptureDevice"); Get[int](devices, "authorizationStatusForMediaType:", audio) {
		case authorized:
		case notDetermined:
			answered := objc.NewBlock(func(objc.Block, bool) {})
			defer answered.Release()
			devices.Send("requestAccessForMediaType:completionHandler:", audio, answered)
			err = notices.MacMicAsking.Err()
		default:
			err = notices.MacMicDenied.Err()
		}
	})
	return err
}
