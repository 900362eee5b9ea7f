// Package typing puts text at the cursor of the window in front, on X11, wlroots, Windows and macOS.
//
// It types one character at a time. Before each it checks that the same window is in front and that the user holds
// no key, because a character under Ctrl would be a shortcut. Each system supplies openKeyboard.
package typing

import (
	"context"
	"errors"
	"strings"
	"time"
	"unicode"

	"earshot/internal/i18n"
	"earshot/internal/notices"
)

const (
	// keyPause lets a slow program keep up. A compositor disconnects one that falls far behind.
	keyPause     = 4 * time.Millisecond
	releasePause = 20 * time.Millisecond
	releaseLimit = 10 * time.Second
)

// keyboard is one system's way to type.
type keyboard interface {
	// front identifies the window that has the keyboard. It is zero if none has.
	front() (uint64, error)
	// held reports whether something that the user holds would change or divert a key press.
	held() (bool, error)
	// prepare makes the first characters of text ready for press, and says how many: at least one.
	prepare(text []rune) (int, error)
	press(character rune) error
	// close puts the keyboard back as it was. An error means that the last characters may not have arrived.
	close() error
}

// obstacle is a reason to stop that the user is told.
type obstacle string

func (o obstacle) Error() string { return string(o) }

var (
	errNoWindow = obstacle(i18n.Mark("no window has the keyboard"))
	errMoved    = obstacle(i18n.Mark("another window came to the front"))
	errHeld     = obstacle(i18n.Mark("a key stayed down, or a menu is open"))
)

// turn keeps two texts from being interleaved.
var turn = make(chan struct{}, 1)

// Type types text as one line, and never presses Enter or a shortcut. It blocks until that is done or ctx ends.
// After TypeUnavailable or TypeNotStarted nothing was typed, and after TypeCutShort a part was.
func Type(ctx context.Context, text string) error {
	select {
	case turn <- struct{}{}:
		defer func() { <-turn }()
	case <-ctx.Done():
		return notices.TypeNotStarted.Wrap(ctx.Err())
	}
	keys, err := openKeyboard(ctx)
	if err != nil {
		return notices.TypeUnavailable.Wrap(err)
	}
	return typeOn(ctx, keys, text)
}

func typeOn(ctx context.Context, keys keyboard, text string) error {
	typed, err := pressAll(ctx, keys, []rune(oneLine(text)))
	err = errors.Join(err, keys.close())
	if err == nil {
		return nil
	}
	code := notices.TypeCutShort
	if typed == 0 {
		code = notices.TypeNotStarted
	}
	if reason, known := errors.AsType[obstacle](err); known {
		return code.Causef(err, "%s", i18n.T(string(reason)))
	}
	return code.Wrap(err)
}

// oneLine leaves nothing that a program would take as Enter, Tab or Escape.
func oneLine(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp) {
			return ' '
		}
		return r
	}, strings.ReplaceAll(text, "\r\n", "\n"))
}

func pressAll(ctx context.Context, keys keyboard, text []rune) (typed int, err error) {
	window, err := keys.front()
	if err != nil {
		return 0, err
	}
	if window == 0 {
		return 0, errNoWindow
	}
	var ready int
	var waited time.Duration
	for typed < len(text) {
		held, err := check(ctx, keys, window)
		switch {
		case err != nil:
			return typed, err
		case held && waited >= releaseLimit:
			return typed, errHeld
		case held:
			ready = 0 // the held key may be changing the layout or Caps Lock
			waited += releasePause
			time.Sleep(releasePause)
		case ready == 0:
			ready, err = keys.prepare(text[typed:])
			if err != nil {
				return typed, err
			}
		default:
			if err := keys.press(text[typed]); err != nil {
				return typed, err
			}
			typed, ready, waited = typed+1, ready-1, 0
			time.Sleep(keyPause)
		}
	}
	return typed, nil
}

// check fails if typing must stop, and reports whether it must wait.
func check(ctx context.Context, keys keyboard, window uint64) (held bool, err error) {
	if err := ctx.Err(); err != nil {
		return false, err
	}
	now, err := keys.front()
	if err != nil {
		return false, err
	}
	if now != window {
		return false, errMoved
	}
	return keys.held()
}
