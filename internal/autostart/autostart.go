// Package autostart has the system start Earshot when the user logs in. Every error is a *view.Error.
package autostart

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"earshot/internal/self"
	"earshot/internal/view"
)

// Enable names the running program, and overrides a "disabled" that the desktop's own settings left.
func Enable() error {
	program, err := self.Path()
	if err != nil {
		return coded(err)
	}
	if !utf8.ValidString(program) || strings.ContainsFunc(program, unicode.IsControl) {
		return coded(view.Reasonf("the program's path has a control character or is not UTF-8"))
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
	return view.AutostartFailed.Errorf("%v", err)
}
