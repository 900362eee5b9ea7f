package cli

import (
	"errors"
	"strings"

	"github.com/alecthomas/kong"

	"earshot/internal/i18n"
	"earshot/internal/notices"
	"earshot/internal/protocol"
)

type bindingCmd struct {
	List   bindingListCmd  `cmd:"" help:"List the bindings; * marks the one that the next call uses."`
	Use    bindingNamedCmd `cmd:"" op:"binding.use" help:"Use a binding from the next call on."`
	Test   bindingNamedCmd `cmd:"" op:"binding.test" help:"Try one short turn with a built-in sentence, which the provider may charge for."`
	Add    bindingAddCmd   `cmd:"" help:"Add a binding."`
	Edit   bindingEditCmd  `cmd:"" help:"Change the given fields; an empty value restores the default."`
	Remove bindingNamedCmd `cmd:"" op:"binding.remove" help:"Remove a binding and its key."`
}

type bindingListCmd struct{ jsonFlag }

func (c bindingListCmd) Run(app App) error {
	reply, err := app.doSettings(protocol.Command{Op: protocol.OpBindingList})
	if err != nil {
		return err
	}
	return printList(reply.Bindings, c.jsonFlag, func(b protocol.Binding) []string {
		return []string{when(b.Active, "*"), b.Name, commaList(b.Provider, b.Model, b.Voice, b.Profile, b.Transport, b.Endpoint, b.ChatModel, b.ChatEndpoint,
			when(b.AllowPlain, i18n.T("plain allowed")), when(b.KeyEnv != "", i18n.Tf("key in $%s", b.KeyEnv)))}
	})
}

type bindingNamedCmd struct {
	Name string `arg:"" complete:":binding" help:"The binding's name."`
}

func (c bindingNamedCmd) Run(app App, parsed *kong.Context) error {
	return printReply(app.doSettings(protocol.Command{Op: taggedOp(parsed), ID: c.Name}))
}

// bindingFields leaves a flag that was not given nil, so that an edit keeps its value.
type bindingFields struct {
	Name         string  `arg:"" complete:":binding" help:"The binding's name."`
	Provider     *string `placeholder:"P" complete:":provider" help:"openai, gemini, codex, doubao or local."`
	Endpoint     *string `placeholder:"URL" help:"A server other than the provider's own."`
	Model        *string `placeholder:"M" help:"The model."`
	Voice        *string `placeholder:"V" help:"The voice."`
	Profile      *string `placeholder:"P" complete:":profile" help:"For openai: ga, compat-v1 or speech-to-speech."`
	Transport    *string `placeholder:"T" complete:":transport" help:"For openai: websocket or webrtc."`
	ChatEndpoint *string `placeholder:"URL" help:"For local: an OpenAI-compatible chat server to talk with, such as http://localhost:11434."`
	ChatModel    *string `placeholder:"M" help:"For local: the model on that server. It must take tools."`
	KeyStdin     bool    `xor:"key" help:"Read the key from standard input into the system keyring."`
	KeyEnv       *string `xor:"key" placeholder:"VAR" help:"Take the key from this variable of the tray's environment."`
	AllowPlain   *bool   `negatable:"" help:"Allow an endpoint without TLS beyond this computer."`
}

func (f bindingFields) change() protocol.BindingChange {
	return protocol.BindingChange{Provider: f.Provider, Endpoint: f.Endpoint, Model: f.Model, Voice: f.Voice,
		Profile: f.Profile, Transport: f.Transport, ChatEndpoint: f.ChatEndpoint, ChatModel: f.ChatModel, KeyEnv: f.KeyEnv, AllowPlain: f.AllowPlain}
}

func (f bindingFields) save(app App, op protocol.Op) error {
	change := f.change()
	if f.KeyStdin {
		key, err := readSecret()
		if err != nil {
			return err
		}
		key = strings.TrimSpace(key)
		if key == "" {
			return notices.KeyInvalid.Errorf("it is empty")
		}
		change.Key, change.KeyEnv = &key, new("") // a variable would win over the new key
	}
	return printReply(app.doSettings(protocol.Command{Op: op, ID: f.Name, Binding: &change}))
}

type bindingAddCmd struct{ bindingFields }

func (c bindingAddCmd) Validate() error {
	if c.Provider == nil {
		return errors.New(i18n.T("--provider is required"))
	}
	return nil
}

func (c bindingAddCmd) Run(app App) error { return c.save(app, protocol.OpBindingAdd) }

type bindingEditCmd struct{ bindingFields }

func (c bindingEditCmd) Validate() error {
	if c.change() == (protocol.BindingChange{}) && !c.KeyStdin {
		return errors.New(i18n.T("give at least one flag to change"))
	}
	return nil
}

func (c bindingEditCmd) Run(app App) error { return c.save(app, protocol.OpBindingEdit) }
