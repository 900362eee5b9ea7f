package settings

import (
	"context"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/store"
)

// placeholderKey lets an adapter check a binding and state its traits before the real key is read. It is never dialled with.
const placeholderKey = "unread"

// Provider readies a binding without waiting for anything, so that capture can start at key-down.
// Whether a call may use it is for the caller to decide.
func (s *Service) Provider(b protocol.Binding) (providers.Provider, error) {
	adapter, err := s.adapter(b, placeholderKey)
	if err != nil || !store.TakesKey(b) {
		return adapter, err
	}
	return keyedProvider{s, b, adapter.Traits()}, nil
}

func (s *Service) adapter(b protocol.Binding, key string) (providers.Provider, error) {
	return s.adapters.Provider(b, key, func() store.Settings { return s.Current().Settings })
}

// keyedProvider reads its key for each call, while it dials.
type keyedProvider struct {
	service *Service
	binding protocol.Binding
	traits  providers.Traits
}

func (p keyedProvider) Traits() providers.Traits { return p.traits }

func (p keyedProvider) Dial(ctx context.Context, setup providers.Setup) (providers.Conn, error) {
	key, keyErr := store.Key(p.binding)
	// A server on this machine needs no key, and so no keyring.
	if keyErr != nil && notices.CodeOf(keyErr) != notices.KeyringUnavailable {
		return nil, keyErr
	}
	adapter, err := p.service.adapter(p.binding, key)
	var conn providers.Conn
	if err == nil {
		conn, err = adapter.Dial(ctx, setup)
	}
	if keyErr != nil && notices.CodeOf(err) == notices.LiveAuthRequired {
		return nil, keyErr
	}
	return conn, err
}
