package cli

import "earshot/internal/view"

type settingsCmd struct {
	Print bool `help:"Print an address that opens it once, instead of starting a browser."`
}

func (c settingsCmd) Run() error {
	if c.Print {
		return tell(view.Command{Op: view.OpPanelAddress})
	}
	return tell(view.Command{Op: view.OpPanelOpen})
}
