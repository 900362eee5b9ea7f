package chat

import (
	"cmp"
	"context"

	"earshot/providers"
	"earshot/providers/internal/transport"
	"earshot/speech"
)

type provider struct {
	ears   providers.Provider
	voice  speech.Voice
	target transport.Target
	model  string
}

// New returns a provider in which ears, which is dictation, hears the user, the account's model answers, and voice speaks.
func New(ears providers.Provider, voice speech.Voice, account providers.Account) (providers.Provider, error) {
	target, err := targetOf(account, "chat")
	if err != nil {
		return nil, err
	}
	return provider{ears, voice, target, account.Model}, nil
}

func (p provider) Traits() providers.Traits {
	traits := p.ears.Traits()
	traits.OutputRate, traits.OwnVoice = speech.VoiceRate, true
	traits.HasModel, traits.Tools, traits.TypedTurns = true, true, true
	traits.Remote = !providers.IsLoopback(p.target.URL)
	traits.Metered = traits.Remote
	return traits
}

// Dial does not ask the model's server for anything, so that a call without it is still dictation.
func (p provider) Dial(ctx context.Context, setup providers.Setup) (providers.Conn, error) {
	ears, err := p.ears.Dial(ctx, setup)
	if err != nil {
		return nil, err
	}
	asked := request{
		Model: p.model, Messages: []message{{Role: system, Content: setup.Instructions}},
		Stream: true, StreamOptions: &streamOptions{IncludeUsage: true},
	}
	for _, t := range setup.Tools {
		asked.Tools = append(asked.Tools, offeredTool{"function", function{t.Name, t.Description, cmp.Or(t.Parameters, &providers.Schema{Type: "object"})}})
	}
	return newConn(p, ears, asked), nil
}
