package settings

import (
	"maps"
	"strings"

	"earshot/internal/i18n"
	"earshot/internal/lazy"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/store"
)

var errKeyMisplaced = i18n.Reasonf("this looks like an API key, and here it would be stored and shown in the clear")

// keyShape is a vendor's prefix, or one unbroken run that is longer than any voice's id.
var keyShape = lazy.Regexp(`^(Bearer )?((sk[-_]|xai-|gsk_|hf_|AIza)[\w-]{24,}|[A-Za-z0-9]{32,})$`)

// looksLikeKey wants a digit too, because the names of Slovak voices begin with sk-.
func looksLikeKey(text string) bool {
	return keyShape().MatchString(text) && strings.ContainsAny(text, "0123456789")
}

// checkNoKeyShows refuses a binding with a key pasted into a field that is shown.
func checkNoKeyShows(b protocol.Binding, key *string) error {
	for _, field := range []string{b.Model, b.Voice, b.Endpoint, b.ChatModel, b.ChatEndpoint} {
		if looksLikeKey(field) || key != nil && field != "" && field == strings.TrimSpace(*key) {
			return notices.BindingInvalid.Errorf("endpoint, model and voice: %v", errKeyMisplaced)
		}
	}
	return nil
}

func usesKeyring(b protocol.Binding) bool { return store.TakesKey(b) && b.KeyEnv == "" }

// dropKey deletes the key that a binding had. Its failure is KeyNotDeleted, which does not undo the change:
// a binding must stay removable on a desktop that has no keyring.
func dropKey(old protocol.Binding) error {
	if err := store.DeleteKey(old.Name); err != nil && usesKeyring(old) {
		return notices.KeyNotDeleted.Causef(err, "service earshot, account %s", old.Name)
	}
	return nil
}

// KeyRevisions counts, for each binding, the keys that were saved since the start. It must not be modified.
func (s *Service) KeyRevisions() map[string]int {
	if counts := s.keyRevisions.Load(); counts != nil {
		return *counts
	}
	return nil
}

func (s *Service) countKey(binding string) {
	counts := map[string]int{}
	maps.Copy(counts, s.KeyRevisions())
	counts[binding]++
	s.keyRevisions.Store(&counts)
}
