//go:build linux && !cgo

package opus

import "earshot/internal/notices"

type state = *struct{}

func load() error { return notices.PlatformUnsupported.Errorf("calls over WebRTC") }

// Nothing gets past load to call these.

func createEncoder(_, _ int) state            { return nil }
func control(_ state, _, _ int)               {}
func encode(state, []int16, []byte) int       { return -1 }
func destroyEncoder(state)                    {}
func createDecoder(int) state                 { return nil }
func decode(state, []byte, []int16, bool) int { return -1 }
func destroyDecoder(state)                    {}
