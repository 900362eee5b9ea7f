package doctor

import (
	"cmp"
	"context"

	"earshot/app/wakeword"
	"earshot/internal/control"
	"earshot/internal/i18n"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/store"
)

// Adapters are the parts that the wiring chooses.
type Adapters struct {
	// TranscribeEnglish runs the local recogniser.
	TranscribeEnglish Transcribe
	InstalledAgents   func() []Agent
}

// Examine runs every check, each needed or not according to the user's settings.
func Examine(ctx context.Context, adapters Adapters, request Request) {
	report := func(findings ...Finding) {
		for _, finding := range findings {
			if ctx.Err() == nil {
				request.Report(finding)
			}
		}
	}
	held, err := heldKeys(ctx)
	if notices.CodeOf(err) == notices.NotRunning {
		report(Finding{Verdict: Skipped, Subject: "Earshot", Text: i18n.T("not running; `earshot` starts it")})
	} else {
		report(Judge("Earshot", true, i18n.T("running, and answers"), err))
	}
	current, err := request.Settings.Config(ctx) // on failure the defaults, so that the other checks can go on
	report(Judge(i18n.T("Settings"), true, store.DefaultPath(), err))

	current.WithholdKeys()
	active := current.Active()
	dictates, model := active.Provider == store.LocalBinding, current.SpeechModel
	if dictates {
		model = cmp.Or(active.Model, model)
	}
	report(Microphone(ctx, current.Input), Speaker(ctx, current.Output, !dictates || active.ChatEndpoint != ""))
	if current.EchoCancellation {
		report(EchoCanceller())
	}
	report(Hotkeys(ctx, protocol.Hotkeys{Talk: current.TalkKey, Call: current.CallKey, Send: current.SendKey}, held)...)
	report(TrayHost(ctx, current.WakeEnabled))
	report(Keyring(store.TakesKey(active) && active.KeyEnv == "" && isRemote(active)))
	report(Recogniser(ctx, model, dictates, adapters.TranscribeEnglish)...)
	report(SpokenLanguages(model, current.Languages())...)
	report(Voice(ctx, current.Languages()))
	if current.WakeEnabled {
		report(Judge(i18n.T("Wake word"), true, i18n.T("loaded"), wakeword.Check()))
	}
	report(Agents(ctx, adapters.InstalledAgents())...)
	listed, _ := request.Settings(ctx, protocol.Command{Op: protocol.OpRemoteList}) // it fails as the settings have
	report(Remotes(listed.Remotes)...)
	for _, binding := range current.Bindings {
		if isRemote(binding) {
			report(CloudBinding(ctx, binding.Name, request.Live, request.Settings))
		} else if binding.ChatEndpoint != "" {
			report(testBinding(ctx, binding.Name, binding.Name == active.Name, request.Settings))
		}
	}
	if isRemote(active) && !current.Live {
		report(Judge(i18n.T("Cloud calls"), true, "", notices.LiveOff.Err()))
	}
}

// isRemote reports whether a binding's calls need `live`.
func isRemote(b protocol.Binding) bool {
	endpoint, err := providers.CheckEndpoint(b.ChatEndpoint, true)
	return b.Provider != store.LocalBinding || err == nil && !providers.IsLoopback(endpoint)
}

// heldKeys returns the running tray's keys, or nil with the reason.
func heldKeys(ctx context.Context) (*protocol.Hotkeys, error) {
	reply, err := control.Do(ctx, protocol.Command{Op: protocol.OpStatus})
	if reply.Snapshot == nil {
		return nil, err
	}
	return &reply.Snapshot.Hotkeys, nil
}
