// Package settings runs the config, binding and remote commands, in the tray and without one.
//
// They wait on the disk and the keyring, so they never run on the loop. Changes run one at a time.
package settings

import (
	"context"
	"strings"
	"sync"
	"sync/atomic"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/store"
)

// Adapters are the parts that the wiring chooses.
type Adapters struct {
	// Provider makes a binding's provider, and must not wait for anything. current may be read again during a call.
	Provider func(b protocol.Binding, key string, current func() store.Settings) (providers.Provider, error)
	// CheckWakeWord says what standby still lacks.
	CheckWakeWord func() error
}

// Tray is the running program, which takes changes into use.
type Tray interface {
	// Rebind may refuse a hotkey before it is stored.
	Rebind(setting, combination string) error
	// Call describes the call under way.
	Call() protocol.Call
	// SettingsChanged follows each attempt at a change, with its failure if any. It returns once the effect shows.
	SettingsChanged(ctx context.Context, failure error) error
}

// Service is the way to the store. Its methods may be called from any goroutine.
type Service struct {
	store    *store.Store
	adapters Adapters
	tray     Tray
	changing sync.Mutex
	current  atomic.Pointer[Config]

	keyRevisions atomic.Pointer[map[string]int]
}

// New reads the store. tray is nil in a command's own process.
func New(db *store.Store, adapters Adapters, tray Tray) (*Service, error) {
	s := &Service{store: db, adapters: adapters, tray: tray}
	return s, s.reload()
}

// Current returns the store's contents without waiting. They must not be modified.
func (s *Service) Current() *Config { return s.current.Load() }

func (s *Service) reload() error {
	values, err := s.store.Settings()
	if err != nil {
		return err
	}
	bindings, err := s.store.Bindings()
	if err != nil {
		return err
	}
	remotes, err := s.store.Remotes()
	if err != nil {
		return err
	}
	loaded := &Config{Settings: values, Bindings: bindings, Remotes: remotes}
	// A binding that cannot be used says why when a call is tried.
	if adapter, err := s.adapters.Provider(loaded.Active(), placeholderKey, func() store.Settings { return values }); err == nil {
		loaded.Traits = adapter.Traits()
	}
	if s.tray != nil {
		loaded.WithholdKeys()
	}
	s.current.Store(loaded)
	return nil
}

// Do runs a config, binding or remote command.
func (s *Service) Do(ctx context.Context, cmd protocol.Command) (reply protocol.Reply, err error) {
	current := s.Current()
	switch cmd.Op {
	case protocol.OpConfigList:
		reply.Settings = current.List()
	case protocol.OpConfigGet:
		reply.Text, err = current.Get(cmd.ID)
	case protocol.OpBindingList:
		reply.Bindings = current.Bindings
	case protocol.OpRemoteList:
		reply.Remotes = current.Remotes
	case protocol.OpBindingTest:
		reply.Text, err = s.testBinding(ctx, current.Settings, cmd.ID)
	default:
		err = s.change(ctx, cmd)
		if notices.CodeOf(err) == notices.KeyNotDeleted {
			return protocol.Reply{Text: notices.AsError(err).Text()}, nil
		}
	}
	return reply, err
}

// Remote finds a remote by its name as the user has typed it.
func (s *Service) Remote(name string) (protocol.Remote, error) { return s.store.Remote(name) }

// Remember adds a correction to the user's replacements.
func (s *Service) Remember(heard, meant string) error {
	value := s.Current().ReplacementsWith(heard, meant)
	return s.change(context.Background(), protocol.Command{Op: protocol.OpConfigSet, ID: "replacements", Text: value})
}

func (s *Service) change(ctx context.Context, cmd protocol.Command) error {
	s.changing.Lock()
	defer s.changing.Unlock()
	if cmd.Op == protocol.OpBindingEdit && s.inUse(cmd.ID) {
		return notices.BindingInUse.Err()
	}
	failure := s.write(cmd)
	if err := s.reload(); err != nil {
		return err
	}
	if s.tray != nil {
		if err := s.tray.SettingsChanged(ctx, failure); err != nil {
			return err
		}
	}
	return failure
}

// inUse reports whether a cloud call is running on a binding.
func (s *Service) inUse(binding string) bool {
	if s.tray == nil {
		return false
	}
	running := s.tray.Call()
	return running.Metered && strings.EqualFold(running.Binding, strings.TrimSpace(binding))
}

func (s *Service) write(cmd protocol.Command) error {
	switch cmd.Op {
	case protocol.OpConfigSet:
		return s.set(s.Current().Settings, cmd.ID, cmd.Text)
	case protocol.OpBindingUse:
		return s.store.Set("binding", cmd.ID)
	case protocol.OpBindingAdd, protocol.OpBindingEdit:
		return s.putBinding(cmd)
	case protocol.OpBindingRemove:
		return s.removeBinding(cmd.ID)
	case protocol.OpRemoteAdd:
		if cmd.Remote != nil {
			return s.store.PutRemote(*cmd.Remote)
		}
	case protocol.OpRemoteRemove:
		return s.store.RemoveRemote(cmd.ID)
	}
	return notices.RequestInvalid.Err()
}
