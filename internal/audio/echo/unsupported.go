//go:build linux && !cgo

package echo

import "earshot/internal/notices"

func newFilter(_, _, _ int) (filter, error) {
	return nil, notices.PlatformUnsupported.Errorf("echo cancellation")
}
