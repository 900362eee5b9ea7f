package settings

import (
	"context"
	"slices"

	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/store"
)

// Config is the store's contents at one moment.
type Config struct {
	store.Settings
	// Bindings begin with the built-in one.
	Bindings []protocol.Binding
	Remotes  []protocol.Remote
	// Traits are those of the active binding. They are zero if it cannot be used, and in a Config from a Client.
	Traits providers.Traits
}

// Active returns the binding for the next call.
func (c *Config) Active() protocol.Binding {
	return c.Bindings[max(0, slices.IndexFunc(c.Bindings, func(b protocol.Binding) bool { return b.Active }))]
}

// Has reports whether a binding exists.
func (c *Config) Has(binding string) bool {
	return slices.ContainsFunc(c.Bindings, func(b protocol.Binding) bool { return b.Name == binding })
}

// WithholdKeys keeps the variables that hold keys from every child of this process.
func (c *Config) WithholdKeys() {
	names := []string{c.NotesKeyEnv}
	for _, binding := range c.Bindings {
		names = append(names, binding.KeyEnv)
	}
	store.Withhold(names)
}

// Client runs a settings command for the command line: in the tray, or on the store if there is no tray.
type Client func(context.Context, protocol.Command) (protocol.Reply, error)

// Settings returns the defaults beside its error.
func (do Client) Settings(ctx context.Context) (store.Settings, error) {
	reply, err := do(ctx, protocol.Command{Op: protocol.OpConfigList})
	current := store.Defaults()
	for _, setting := range reply.Settings {
		// A newer tray may list settings that this program does not know.
		if with, err := current.With(setting.Key, setting.Value); err == nil {
			current = with
		}
	}
	return current, err
}

// Config returns the defaults and the built-in binding beside its error.
func (do Client) Config(ctx context.Context) (*Config, error) {
	current, err := do.Settings(ctx)
	var reply protocol.Reply
	if err == nil {
		reply, err = do(ctx, protocol.Command{Op: protocol.OpBindingList})
	}
	if !slices.ContainsFunc(reply.Bindings, func(b protocol.Binding) bool { return b.Active }) {
		reply.Bindings = []protocol.Binding{{Name: store.LocalBinding, Provider: store.LocalBinding}}
	}
	return &Config{Settings: current, Bindings: reply.Bindings}, err
}
