//go:build unix && !linux

package wrapper

import "golang.org/x/sys/unix"

const (
	getTermios            = unix.TIOCGETA
	setTermios            = unix.TIOCSETA
	setTermiosAfterOutput = unix.TIOCSETAW
	countUnread           = unix.TIOCOUTQ // both ends share one terminal, whose output is what we read
)
