// Package wrapper is `earshot run`: a terminal between the user's own and an agent, through which the tray
// can see the agent's screen, paste into it and learn when it has focus.
package wrapper

import (
	"context"
	"io"

	"earshot/agents/link"
	"earshot/internal/notices"
)

// trayLink is what the wrapper offers the tray.
type trayLink struct {
	client   link.Client
	leader   int
	display  *display
	keyboard io.Writer // the agent's
}

func (l *trayLink) setFocus(focus link.Focus) { l.client.Publish(link.Report{Focus: &focus}) }

// run keeps a stream to the tray for as long as the process lives.
func (l *trayLink) run(dial link.Dial) {
	l.client.Run(context.Background(), dial, "earshot run", l.leader, func(request link.Request, reply func(link.Report)) {
		reply(l.carryOut(request))
	})
}

func (l *trayLink) carryOut(request link.Request) link.Report {
	keys := request.Text
	switch {
	case request.Op == link.Look:
		return link.Report{Screen: l.display.look()}
	case request.Op == link.Paste && l.display.has(pasteMode):
		keys = "\x1b[200~" + keys + "\x1b[201~"
	case request.Op != link.Press:
		return link.Outcome(notices.SendFailed.Err())
	}
	_, err := io.WriteString(l.keyboard, keys)
	return link.Outcome(err)
}
