package policy

import (
	"earshot/assistant"
	"earshot/call"
	"earshot/internal/notices"
	"earshot/internal/protocol"
)

// SettingsChanged applies new settings to the call under way, and shows why a change failed if it did.
func (p *Policy) SettingsChanged(failure error) {
	if failure != nil {
		p.assistant.Notify(notices.Of(failure))
	}
	p.assistant.Reword()
	p.reviewCall()
}

// reviewCall ends a call that could no longer be started.
func (p *Policy) reviewCall() {
	defer p.assistant.ReviewBinding()
	active, config := p.calls.Active(), p.Settings.Current()
	switch {
	case active == nil:
	case active.Traits().Remote && !config.Live:
		active.End(notices.LiveOff.Notice())
	case !config.Has(active.Binding()):
		active.End(notices.BindingUnknown.Notice())
	case active.Mode() == protocol.ModeHandsFree && !p.visible():
		active.End(notices.CallInvisible.Notice())
	case active.BetweenPresses():
		// The next press should have the new settings.
		active.End(notices.None)
	}
}

// line readies the picked binding for a new call, or says why there can be none.
func (p *Policy) line(mode protocol.CallMode) (call.Line, error) {
	config := p.Settings.Current()
	if mode == protocol.ModeHandsFree && !p.visible() {
		return call.Line{}, notices.CallInvisible.Err()
	}
	binding := config.Active()
	provider, err := p.Settings.Provider(binding)
	if err != nil {
		return call.Line{}, err
	}
	if provider.Traits().Remote && !config.Live {
		return call.Line{}, notices.LiveOff.Err()
	}
	idle := config.CallIdle
	if p.standby.plan.on && mode == protocol.ModeHold && !provider.Traits().HasModel {
		idle = min(idle, standbyIdle)
	}
	return call.Line{
		Binding: binding.Name, Provider: provider, Language: config.SoleLanguage(), Vocabulary: config.Vocabulary,
		Input: config.Input, Output: config.Output, CancelEcho: config.EchoCancellation,
		Fallback: p.Fallback, Idle: idle, Limit: config.CallLimit,
	}, nil
}

func (p *Policy) preferences() assistant.Preferences {
	config := p.Settings.Current()
	return assistant.Preferences{
		Binding: config.Active().Name, Dictation: !config.Traits.HasModel,
		SendPhrases: config.SendPhrases, ShareContext: config.ShareContext, Notes: p.Notes(config.Settings),
		Tidy: config.Tidy, Respell: config.Respell, Vocabulary: config.Vocabulary, Languages: config.Languages(),
		Speak: config.Speak, Output: config.Output, Away: p.away || p.quitting,
	}
}
