package remote

import (
	"cmp"
	"regexp"
	"strings"
	"time"

	"earshot/internal/notices"
)

// signs are what ssh, shells, container tools and other versions of Earshot print, with what it means.
var signs = []struct {
	pattern string
	code    notices.Code
}{
	{`Host key verification failed`, notices.RemoteHostKey},
	{`Permission denied \(|Too many authentication failures`, notices.RemoteAuthRequired},
	{string(notices.BridgeBesideTray), notices.BridgeBesideTray},
	{string(notices.BridgeInTerminal) + `|the input device is not a TTY`, notices.BridgeInTerminal},
	{`earshot: unexpected argument "?bridge`, notices.RemoteVersion},
	{`(?i)earshot.*not found|executable file not found`, notices.RemoteNoBridge},
}

// commandNotFound is the exit status that shells and container tools share.
const commandNotFound = 127

// diagnose says why a command's output has ended too soon, with noise as its last line.
func (p *process) diagnose(noise string) error {
	if !p.exitsByItself() {
		return notices.RemoteNoAnswer.Errorf("%s", cmp.Or(noise, lastLine(p.stderr.String())))
	}
	return explain(p.status, noise+"\n"+p.stderr.String())
}

func (p *process) exitsByItself() bool {
	select {
	case <-p.exited:
	case <-time.After(2 * exitWait):
		return false
	}
	return p.ctx.Err() == nil
}

func explain(status int, said string) error {
	for _, sign := range signs {
		if regexp.MustCompile(sign.pattern).MatchString(said) {
			return sign.code.Err()
		}
	}
	switch status {
	case commandNotFound:
		return notices.RemoteNoBridge.Err()
	case 0:
		return notices.RemoteNoAnswer.Errorf("%s", lastLine(said))
	}
	return notices.RemoteUnreachable.Errorf("%s", lastLine(said))
}

func lastLine(text string) string {
	text = strings.TrimSpace(text)
	return line(text[strings.LastIndexByte(text, '\n')+1:], maxLine)
}
