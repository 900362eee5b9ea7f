package console

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	sdk "github.com/coder/acp-go-sdk"

	"earshot/agents"
	"earshot/agents/acp/internal/wire"
	"earshot/internal/i18n"
)

const maxDetailLines = 20

// dialog is a permission or a question. Only the first is on screen, and only the keyboard answers it.
type dialog struct {
	id        json.RawMessage
	parts     []agents.Part
	async     bool // it outlives its turn
	given     []answer
	accept    func([]answer) any
	dismissal any // like what accept returns, the result of the reply
}

// answer is to one part: the indexes of options, or else the user's own words.
type answer struct {
	picked []int
	words  string
}

func (c *client) ask(id json.RawMessage, d *dialog) {
	d.id = id
	if c.cancelling || slices.ContainsFunc(d.parts, func(p agents.Part) bool { return len(p.Options) == 0 && !p.FreeText }) {
		c.screen.line("%s", i18n.Tf("[declined, as it cannot be answered here: %s]", d.parts[0].Text))
		c.send(outgoing{ID: d.id, Result: d.dismissal})
		return
	}
	c.dialogs = append(c.dialogs, d)
	if len(c.dialogs) == 1 {
		c.showDialog()
	}
}

func permissionDialog(request sdk.RequestPermissionRequest) *dialog {
	title, _ := request.ToolCall.Title.Value()
	part := agents.Part{Text: i18n.Tf("Permission needed: %s", title) + details(request.ToolCall)}
	for _, option := range request.Options {
		part.Options = append(part.Options, option.Name)
	}
	return &dialog{
		parts:     []agents.Part{part},
		dismissal: sdk.RequestPermissionResponse{Outcome: sdk.NewRequestPermissionOutcomeCancelled()},
		accept: func(given []answer) any {
			return sdk.RequestPermissionResponse{Outcome: sdk.NewRequestPermissionOutcomeSelected(request.Options[given[0].picked[0]].OptionId)}
		},
	}
}

// details shows what would be allowed: the files and their new text, or else the tool's input.
func details(call sdk.ToolCallUpdate) string {
	var shown []string
	contents, _ := call.Content.Value()
	for _, content := range contents {
		if diff := content.Diff; diff != nil {
			shown = append(append(shown, diff.Path+":"), strings.Split(strings.TrimRight(diff.NewText, "\n"), "\n")...)
		}
	}
	if input, _ := call.RawInput.Value(); len(shown) == 0 && len(input) > len("null") {
		shown = []string{string(input)}
	}
	if hidden := len(shown) - maxDetailLines; hidden > 0 {
		shown = append(shown[:maxDetailLines], i18n.Tf("… %d more lines", hidden))
	}
	return strings.Join(append([]string{""}, shown...), "\n  | ")
}

// questionDialog reads the form as the proxy does, because the SDK's type loses the order of its fields.
func questionDialog(params *wire.Params) *dialog {
	form := wire.ParseForm(params)
	d := &dialog{parts: form.Parts, async: form.Async, dismissal: &wire.Result{Action: "cancel"}}
	d.accept = func(given []answer) any {
		labels := make([][]string, len(given))
		for i, each := range given {
			if each.words != "" {
				labels[i] = []string{each.words}
			}
			for _, index := range each.picked {
				labels[i] = append(labels[i], form.Parts[i].Options[index])
			}
		}
		if result, err := form.Accept(labels); err == nil {
			return result
		}
		return d.dismissal
	}
	return d
}

func (c *client) showDialog() {
	if len(c.dialogs) == 0 {
		return
	}
	d := c.dialogs[0]
	part := d.parts[len(d.given)]
	c.screen.line("%s", part.Text)
	for i, option := range part.Options {
		c.screen.line("  %d. %s", i+1, option)
	}
	if len(part.Options) == 0 {
		c.screen.line("%s", i18n.T("Type your answer and press Enter."))
	} else if part.Multiple {
		c.screen.line("%s", i18n.T("Type one or more numbers and press Enter."))
	} else {
		c.screen.line("%s", i18n.T("Type a number and press Enter."))
	}
}

// choose takes a typed line as the answer. There is no default, so a stray Enter allows nothing.
func (c *client) choose(text string) {
	defer c.showDialog()
	d := c.dialogs[0]
	part := d.parts[len(d.given)]
	given := answer{picked: pickedIn(text, part)}
	if len(part.Options) == 0 {
		given.words = text
	}
	if given.picked == nil && given.words == "" {
		return
	}
	d.given = append(d.given, given)
	if len(d.given) == len(d.parts) {
		c.send(outgoing{ID: d.id, Result: d.accept(d.given)})
		c.dialogs = c.dialogs[1:]
	}
}

// pickedIn returns the indexes of the options that a line names by number, or nil if it is no answer to the part.
func pickedIn(text string, part agents.Part) (picked []int) {
	for word := range strings.FieldsSeq(strings.ReplaceAll(text, ",", " ")) {
		number, err := strconv.Atoi(strings.TrimSuffix(word, "."))
		if err != nil || number < 1 || number > len(part.Options) {
			return nil
		}
		if !slices.Contains(picked, number-1) {
			picked = append(picked, number-1)
		}
	}
	if len(picked) > 1 && !part.Multiple {
		return nil
	}
	return picked
}

// withdraw closes a dialog that was answered through Earshot, or that the agent took back.
func (c *client) withdraw(id json.RawMessage) {
	i := slices.IndexFunc(c.dialogs, func(d *dialog) bool { return wire.Key(d.id) == wire.Key(id) })
	if i < 0 {
		return
	}
	c.send(outgoing{ID: id, Result: c.dialogs[i].dismissal})
	c.dialogs = slices.Delete(c.dialogs, i, i+1)
	if i == 0 {
		c.screen.line("%s", i18n.T("[no answer is needed here any more]"))
		c.showDialog()
	}
}

func (c *client) dismissDialogs(keepAsync bool) {
	c.dialogs = slices.DeleteFunc(c.dialogs, func(d *dialog) bool {
		if d.async && keepAsync {
			return false
		}
		c.send(outgoing{ID: d.id, Result: d.dismissal})
		return true
	})
}
