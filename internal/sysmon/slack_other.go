//go:build !linux || !cgo

package sysmon

func inTray() bool { return false }
