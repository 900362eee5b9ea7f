package settings

import (
	"strings"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/store"
)

func (s *Service) putBinding(cmd protocol.Command) error {
	binding, err := s.store.Binding(cmd.ID)
	switch adding := cmd.Op == protocol.OpBindingAdd; {
	case cmd.Binding == nil:
		return notices.RequestInvalid.Err()
	case err == nil && binding.Name == store.LocalBinding:
		return notices.BindingBuiltIn.Err()
	case adding && err == nil:
		return notices.BindingInvalid.Errorf("that name is taken; `earshot binding edit` changes it")
	case adding && notices.CodeOf(err) == notices.BindingUnknown:
		binding = protocol.Binding{Name: cmd.ID}
	case err != nil:
		return err
	}
	old := binding
	leavesChat := leavesChat(old, cmd.Binding)
	if leavesChat {
		binding.ChatEndpoint, binding.ChatModel, binding.KeyEnv, binding.AllowPlain = "", "", "", false
	}
	if leavesChat && !staysLocal(cmd.Binding) {
		binding.Model = "" // a speech model
	}
	binding, err = store.CheckBinding(changed(binding, cmd.Binding))
	if err != nil {
		return err
	}
	if err := checkNoKeyShows(binding, cmd.Binding.Key); err != nil {
		return err
	}
	if binding.Provider != store.LocalBinding {
		_, err = s.adapter(binding, placeholderKey)
	} else if binding.Model != "" {
		err = checkSpeechModel(binding.Model)
	}
	if err == nil && binding.ChatEndpoint != "" {
		_, err = providers.CheckEndpoint(binding.ChatEndpoint, binding.AllowPlain)
	}
	if err != nil {
		return err
	}
	key := cmd.Binding.Key
	if key == nil {
		err = s.store.PutBinding(binding)
		if err == nil && cmd.Op == protocol.OpBindingEdit && usesKeyring(old) && (leavesChat || !usesKeyring(binding)) {
			return dropKey(old)
		}
		return err
	}
	if !store.TakesKey(binding) {
		return notices.BindingInvalid.Errorf("%s uses no key", binding.Provider)
	}
	// The key goes first, so that a missing keyring changes nothing.
	if err := store.SaveKey(binding.Name, *key); err != nil {
		return err
	}
	s.countKey(binding.Name)
	err = s.store.PutBinding(binding)
	if err != nil && cmd.Op == protocol.OpBindingAdd {
		_ = store.DeleteKey(binding.Name) // the refusal is the cause to report
	}
	return err
}

// leavesChat reports whether an edit gives up a text model. What was meant for its server, the key above all, goes to no other.
func leavesChat(old protocol.Binding, change *protocol.BindingChange) bool {
	cleared := change.ChatEndpoint != nil && strings.TrimSpace(*change.ChatEndpoint) == ""
	return old.ChatEndpoint != "" && (cleared || !staysLocal(change))
}

func staysLocal(change *protocol.BindingChange) bool {
	return change.Provider == nil || strings.EqualFold(strings.TrimSpace(*change.Provider), store.LocalBinding)
}

func changed(b protocol.Binding, change *protocol.BindingChange) protocol.Binding {
	if change.Key != nil {
		b.KeyEnv = "" // a variable would hide the key just given
	}
	for field, value := range map[*string]*string{
		&b.Provider: change.Provider, &b.Endpoint: change.Endpoint, &b.Model: change.Model, &b.Voice: change.Voice,
		&b.Profile: change.Profile, &b.Transport: change.Transport, &b.KeyEnv: change.KeyEnv,
		&b.ChatEndpoint: change.ChatEndpoint, &b.ChatModel: change.ChatModel,
	} {
		if value != nil {
			*field = *value
		}
	}
	if change.AllowPlain != nil {
		b.AllowPlain = *change.AllowPlain
	}
	return b
}

func (s *Service) removeBinding(name string) error {
	binding, err := s.store.Binding(name)
	if err != nil {
		return err
	}
	if err := s.store.RemoveBinding(binding.Name); err != nil {
		return err
	}
	return dropKey(binding)
}
