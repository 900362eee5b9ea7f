//go:build !cgo

package device

import "earshot/internal/notices"

func (direction) start(string, int, func([]int16)) (started, error) {
	return nil, notices.PlatformUnsupported.Errorf("sound")
}

func (direction) list() ([]Info, error) { return nil, notices.PlatformUnsupported.Errorf("sound") }
