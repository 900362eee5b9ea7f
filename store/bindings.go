package store

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	bolt "go.etcd.io/bbolt"

	"earshot/internal/i18n"
	"earshot/internal/notices"
	"earshot/internal/protocol"
)

// LocalBinding is the built-in binding, and its provider.
const LocalBinding = "local"

const (
	maxBindings       = 50
	maxNameLength     = 32
	maxVariableLength = 64
	// secretLength is the shortest unbroken run of characters that is taken for a key.
	secretLength = 20
)

// Bindings returns the built-in binding and then the user's, by name.
func (s *Store) Bindings() (bindings []protocol.Binding, err error) {
	if s.db == nil {
		return []protocol.Binding{{Name: LocalBinding, Provider: LocalBinding, Active: true}}, nil
	}
	err = s.view(func(tx *bolt.Tx) error {
		bindings, err = s.readBindings(tx)
		return err
	})
	return bindings, err
}

// Binding returns one binding. Names ignore case.
func (s *Store) Binding(name string) (binding protocol.Binding, err error) {
	err = s.view(func(tx *bolt.Tx) error {
		binding, err = s.findBinding(tx, name)
		return err
	})
	return binding, err
}

// PutBinding adds or replaces a binding, in the form that CheckBinding gives it.
func (s *Store) PutBinding(b protocol.Binding) error {
	b, err := CheckBinding(b)
	if err != nil {
		return err
	}
	b.Active = false // the `binding` setting holds that
	return s.update(func(tx *bolt.Tx) error {
		bucket := tx.Bucket(bindingsBucket)
		if bucket.Get([]byte(b.Name)) == nil && bucket.Stats().KeyN >= maxBindings {
			return notices.BindingInvalid.Errorf("at most %d bindings; remove one first", maxBindings)
		}
		record, err := json.Marshal(b)
		if err != nil {
			return err
		}
		return bucket.Put([]byte(b.Name), record)
	})
}

// RemoveBinding removes a binding, but not its key. If it was active, the built-in one takes over.
func (s *Store) RemoveBinding(name string) error {
	return s.update(func(tx *bolt.Tx) error {
		b, err := s.findBinding(tx, name)
		if err != nil {
			return err
		}
		if b.Name == LocalBinding {
			return notices.BindingBuiltIn.Err()
		}
		if b.Active {
			if err := tx.Bucket(settingsBucket).Delete([]byte(bindingKey)); err != nil {
				return err
			}
		}
		return tx.Bucket(bindingsBucket).Delete([]byte(b.Name))
	})
}

func (s *Store) readBindings(tx *bolt.Tx) ([]protocol.Binding, error) {
	bindings := []protocol.Binding{{Name: LocalBinding, Provider: LocalBinding}}
	err := tx.Bucket(bindingsBucket).ForEach(func(_, record []byte) error {
		var b protocol.Binding
		if err := json.Unmarshal(record, &b); err != nil {
			return s.failure(notices.StoreCorrupt, err)
		}
		bindings = append(bindings, b)
		return nil
	})
	active := string(tx.Bucket(settingsBucket).Get([]byte(bindingKey)))
	bindings[max(0, slices.IndexFunc(bindings, func(b protocol.Binding) bool { return b.Name == active }))].Active = true
	return bindings, err
}

func (s *Store) findBinding(tx *bolt.Tx, name string) (protocol.Binding, error) {
	bindings, err := s.readBindings(tx)
	if err != nil {
		return protocol.Binding{}, err
	}
	name = fold(name)
	var names []string
	for _, b := range bindings {
		if b.Name == name {
			return b, nil
		}
		names = append(names, b.Name)
	}
	return protocol.Binding{}, unknown(notices.BindingUnknown, name, names)
}

// CheckBinding returns b as it would be stored, or says why it cannot be. It does not judge the endpoint's URL.
// No error repeats a field, because a key may have been pasted into any of them.
func CheckBinding(b protocol.Binding) (protocol.Binding, error) {
	var err error
	b.Name, err = parseName(b.Name)
	if err != nil {
		return b, notices.BindingInvalid.Errorf("%v", err)
	}
	if b.Name == LocalBinding {
		return b, notices.BindingBuiltIn.Err()
	}
	b.Provider, b.Profile, b.Transport = fold(b.Provider), fold(b.Profile), fold(b.Transport)
	b.Endpoint, b.Model, b.Voice = trim(b.Endpoint), trim(b.Model), trim(b.Voice)
	b.ChatEndpoint, b.ChatModel = trim(b.ChatEndpoint), trim(b.ChatModel)
	b.KeyEnv = strings.TrimPrefix(trim(b.KeyEnv), "$")
	if err := checkChoices(b); err != nil {
		return b, notices.BindingInvalid.Errorf("%v", err)
	}
	return b, nil
}

func checkChoices(b protocol.Binding) error {
	allowed, known := providerChoices[b.Provider]
	switch {
	case !known:
		return i18n.Reasonf("the provider is one of %s", strings.Join(slices.Sorted(maps.Keys(providerChoices)), ", "))
	case b.Profile != "" && !slices.Contains(allowed.Profiles, b.Profile):
		return notAmong(b.Provider, i18n.Reasonf("profile"), allowed.Profiles)
	case b.Transport != "" && !slices.Contains(allowed.Transports, b.Transport):
		return notAmong(b.Provider, i18n.Reasonf("transport"), allowed.Transports)
	case b.Profile == "compat-v1" && b.Transport == "webrtc":
		return i18n.Reasonf("the compat-v1 profile works over websocket only")
	case b.Profile == "compat-v1" && b.Endpoint == "":
		return i18n.Reasonf("the compat-v1 profile needs an endpoint, because OpenAI itself no longer serves it")
	case b.Profile == "speech-to-speech" && b.Endpoint == "":
		return i18n.Reasonf("the speech-to-speech profile needs an endpoint")
	case allowed.Remote && b.ChatEndpoint+b.ChatModel != "":
		return i18n.Reasonf("only the local provider takes a chat endpoint and a chat model")
	case (b.ChatEndpoint == "") != (b.ChatModel == ""):
		return i18n.Reasonf("a chat endpoint and a chat model go together")
	case !allowed.Remote && (b.Endpoint != "" || b.Voice != "" || b.AllowPlain && b.ChatEndpoint == ""):
		return i18n.Reasonf("%s takes only a model, a chat endpoint and a chat model", b.Provider)
	case !TakesKey(b) && b.KeyEnv != "":
		return i18n.Reasonf("%s uses no key", b.Provider)
	case b.KeyEnv != "" && !isVariableName(b.KeyEnv):
		return i18n.Reasonf("--key-env takes the name of a variable, such as OPENAI_API_KEY; give a key itself with --key-stdin")
	}
	for _, text := range []string{b.Endpoint, b.Model, b.Voice, b.ChatEndpoint, b.ChatModel} {
		if err := checkLine(text, maxLineLength); err != nil {
			return i18n.Reasonf("endpoint, model and voice: %v", err)
		}
	}
	return nil
}

func notAmong(provider string, what error, options []string) error {
	if options == nil {
		return i18n.Reasonf("%s has no %s", provider, what)
	}
	return i18n.Reasonf("the %s of %s is %s", what, provider, either(options))
}

func parseName(text string) (string, error) {
	name := fold(text)
	if utf8.RuneCountInString(name) > maxNameLength || !regexp.MustCompile(`^[\pL\pN][\pL\pN._-]*$`).MatchString(name) {
		return "", i18n.Reasonf("a binding's name is 1 to %d letters, digits, dots, dashes or underscores, and starts with a letter or digit", maxNameLength)
	}
	return name, nil
}

// isVariableName also refuses keys that happen to be valid names: those have a long run of characters without an underscore.
func isVariableName(name string) bool {
	if len(name) > maxVariableLength || strings.HasPrefix(name, "AIza") || !regexp.MustCompile(`^[A-Za-z_]\w*$`).MatchString(name) {
		return false
	}
	for run := range strings.SplitSeq(name, "_") {
		if len(run) >= secretLength && strings.ContainsFunc(run, func(r rune) bool { return !unicode.IsUpper(r) }) {
			return false
		}
	}
	return true
}
