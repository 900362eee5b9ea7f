//go:build unix && !linux

package wrapper

import "golang.org/x/sys/unix"

const (
	getTermios            = unix.TIOCGETA
	setTermios            = unix.TIOCSETA
	setTermiosAfterOutput = unix.TIOCSETAW
	countUnread           = 0x4004667f // FIONREAD
)
