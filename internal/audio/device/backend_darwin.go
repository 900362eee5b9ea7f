//go:build cgo

package device

import (
	"github.com/gen2brain/malgo"
	"golang.org/x/sys/unix"

	"earshot/internal/i18n"
)

var noServer = i18n.Reasonf("Core Audio does not answer")

var backends = []malgo.Backend{malgo.BackendCoreaudio}

// idText reads a device's UID, which lasts through restarts.
func idText(id malgo.DeviceID) string { return unix.ByteSliceToString(id[:]) }
