// Package autostart has the system start Earshot when the user logs in. Every error is a *notices.Error.
package autostart

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"earshot/internal/i18n"
	"earshot/internal/notices"
	"earshot/internal/platform/paths"
)

// Enable names the running program, and overrides a "disabled" that the desktop's own settings left.
func Enable() error {
	program, err := paths.Executable()
	if err != nil {
		return coded(err)
	}
	if !utf8.ValidString(program) || strings.ContainsFunc(program, unicode.IsControl) {
		return coded(i18n.Reasonf("the program's path has a control character or is not UTF-8"))
	}
	return coded(enable(program))
}

// Disable is harmless when auto-start is off already.
func Disable() error { return coded(disable()) }

// Enabled reports whether the next login will start Earshot.
func Enabled() (bool, error) {
	on, err := enabled()
	return on && err == nil, coded(err)
}

func coded(err error) error {
	if err == nil {
		return nil
	}
	return notices.AutostartFailed.Errorf("%v", err)
}
