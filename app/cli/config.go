package cli

import (
	"fmt"
	"os"
	"strings"

	"earshot/app/cli/console"
	"earshot/internal/i18n"
	"earshot/internal/protocol"
	"earshot/store"
)

// widestValue keeps a long list from stretching the whole table.
const widestValue = 32

type configCmd struct {
	List configListCmd `cmd:"" help:"List every setting."`
	Get  configGetCmd  `cmd:"" help:"Print one setting."`
	Set  configSetCmd  `cmd:"" verbatim:"" help:"Change one setting."`
}

type configListCmd struct{ jsonFlag }

func (c configListCmd) Run(app App) error {
	reply, err := app.doSettings(protocol.Command{Op: protocol.OpConfigList})
	if err != nil {
		return err
	}
	return printList(reply.Settings, c.jsonFlag, func(s protocol.Setting) []string {
		if value := []rune(s.Value); len(value) > widestValue {
			s.Value = string(value[:widestValue-1]) + "…"
		}
		return []string{s.Key, s.Value, i18n.T(s.Help)}
	})
}

type configGetCmd struct {
	Key string `arg:"" complete:":setting" help:"The setting's name."`
}

func (c configGetCmd) Run(app App) error {
	reply, err := app.doSettings(protocol.Command{Op: protocol.OpConfigGet, ID: c.Key})
	if err != nil {
		return err
	}
	return console.Print(reply.Text)
}

type configSetCmd struct {
	Key   string   `arg:"" complete:":setting" help:"The setting's name."`
	Value []string `arg:"" help:"Its new value."`
}

func (c configSetCmd) Run(app App) error {
	text := strings.Join(c.Value, " ")
	if err := printReply(app.doSettings(protocol.Command{Op: protocol.OpConfigSet, ID: c.Key, Text: text})); err != nil {
		return err
	}
	// This is for a person to check, so a script's standard output stays empty.
	entries := store.Entries(c.Key, text)
	if len(entries) > 0 {
		fmt.Fprintln(os.Stderr, i18n.T("Saved as:"))
	}
	for i, entry := range entries {
		fmt.Fprintf(os.Stderr, "%3d. %s\n", i+1, console.OneLine(entry))
	}
	return nil
}
