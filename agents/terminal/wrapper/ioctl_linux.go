package wrapper

import "golang.org/x/sys/unix"

const (
	getTermios            = unix.TCGETS
	setTermios            = unix.TCSETS
	setTermiosAfterOutput = unix.TCSETSW
	countUnread           = unix.TIOCINQ
)
