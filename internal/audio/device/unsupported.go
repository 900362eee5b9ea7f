//go:build !cgo

package device

import "earshot/internal/view"

func (direction) start(string, int, func([]int16)) (started, error) {
	return nil, view.PlatformUnsupported.Errorf("sound")
}

func (direction) list() ([]Info, error) { return nil, view.PlatformUnsupported.Errorf("sound") }
