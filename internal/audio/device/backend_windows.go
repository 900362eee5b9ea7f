//go:build cgo

package device

import (
	"unsafe"

	"github.com/gen2brain/malgo"
	"golang.org/x/sys/windows"

	"earshot/internal/i18n"
)

var noServer = i18n.Reasonf("the Windows Audio service does not answer")

var backends = []malgo.Backend{malgo.BackendWasapi}

// idText reads an endpoint's id, which is in UTF-16.
func idText(id malgo.DeviceID) string {
	return windows.UTF16ToString(unsafe.Slice((*uint16)(unsafe.Pointer(&id)), len(id)/2))
}
