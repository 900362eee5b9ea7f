//go:build !linux

// Package display tells when the user's graphical session is over.
package display

import "context"

// Watch has nothing to do: Windows and macOS end a session's programs with it.
func Watch(context.Context, func()) {}
