//go:build !linux && !windows

// Package presence tells when the user's desktop is locked or asleep.
package presence

import "context"

// Watch reports nothing: only Linux has a desktop that Earshot follows.
func Watch(context.Context, func(away bool)) {}
