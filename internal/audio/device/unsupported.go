//go:build !linux || !cgo

package device

import "earshot/internal/view"

func (direction) start(string, int, func([]int16)) (stop func(), err error) {
	return nil, view.PlatformUnsupported.Errorf("sound")
}

func (direction) list() ([]Info, error) { return nil, view.PlatformUnsupported.Errorf("sound") }
