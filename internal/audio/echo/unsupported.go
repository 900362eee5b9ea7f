//go:build linux && !cgo

package echo

import "earshot/internal/view"

func newFilter(_, _, _ int) (filter, error) {
	return nil, view.PlatformUnsupported.Errorf("echo cancellation")
}
