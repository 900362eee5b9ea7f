//go:build !linux && !windows

package focus

import "context"

type windows struct{}

func watchWindows(context.Context, func()) *windows { return nil }

func (*windows) front() front { return front{} }
