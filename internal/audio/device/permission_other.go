//go:build cgo && !darwin

package device

func (direction) permitted() error { return nil }
