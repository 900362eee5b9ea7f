package store

import (
	"earshot/internal/i18n"
	"earshot/internal/protocol"
)

// Provider describes what a binding can choose for one provider.
type Provider struct {
	Name   string
	Label  string // in English, for i18n.T
	Remote bool   // it takes an endpoint and a voice
	// Transports begins with the default.
	Transports, Profiles []string
	// Models and Voices are only suggestions: a binding can name any.
	Models, Voices []string

	keyed bool
}

// Providers lists every provider, in the order in which they are offered. The checks of a binding, the settings page
// and the shell's completions all read it. What a call can do is not here: that depends on the binding, so its adapter says.
var Providers = []Provider{
	{
		Name: "openai", Label: i18n.Mark("OpenAI or compatible"), Remote: true, keyed: true,
		Transports: []string{"websocket", "webrtc"}, Profiles: []string{"ga", "compat-v1", "speech-to-speech"},
		Models: []string{"gpt-realtime-2.1", "gpt-realtime-2.1-mini"}, Voices: []string{"marin", "cedar", "alloy"},
	},
	{
		Name: "gemini", Label: i18n.Mark("Gemini Live"), Remote: true, keyed: true, Transports: []string{"websocket"},
		Models: []string{"gemini-3.8-live"}, Voices: []string{"Puck", "Kore", "Charon", "Aoede"},
	},
	{
		Name: "doubao", Label: i18n.Mark("Doubao"), Remote: true, keyed: true, Transports: []string{"websocket"},
		Models: []string{"1.2.6.1"}, Voices: []string{"zh_female_vv_jupiter_bigtts"},
	},
	{
		Name: "codex", Label: i18n.Mark("Codex Live (experimental)"), Remote: true, Transports: []string{"webrtc"},
		Models: []string{"gpt-live-1.1-codex"}, Voices: []string{"cove", "juniper", "maple", "sol"},
	},
	{Name: LocalBinding, Label: i18n.Mark("Speech recognition on this computer"), Models: []string{"speech", "parakeet", "tiny", "base", "small", "large-v3-turbo"}},
}

// providerChoices is Providers by name.
var providerChoices = func() map[string]Provider {
	byName := map[string]Provider{}
	for _, provider := range Providers {
		byName[provider.Name] = provider
	}
	return byName
}()

// TakesKey reports whether a binding's provider signs in with a key.
func TakesKey(b protocol.Binding) bool {
	return providerChoices[b.Provider].keyed || b.ChatEndpoint != ""
}
