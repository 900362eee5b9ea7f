package cli

import "earshot/internal/protocol"

type settingsCmd struct {
	Print bool `help:"Print an address that opens it once, instead of starting a browser."`
}

func (c settingsCmd) Run() error {
	if c.Print {
		return tell(protocol.Command{Op: protocol.OpPanelAddress})
	}
	return tell(protocol.Command{Op: protocol.OpPanelOpen})
}
