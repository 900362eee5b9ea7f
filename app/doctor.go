package app

import (
	"cmp"
	"context"
	"slices"

	"earshot/agents/setup"
	"earshot/app/doctor"
	"earshot/internal/control"
	"earshot/internal/i18n"
	"earshot/internal/notices"
	"earshot/internal/platform/paths"
	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/providers/local"
	"earshot/store"
)

// examine runs every check, each needed or not according to the user's settings.
func examine(ctx context.Context, request doctor.Request) {
	report := func(findings ...doctor.Finding) {
		for _, finding := range findings {
			if ctx.Err() == nil {
				request.Report(finding)
			}
		}
	}
	held, err := heldKeys(ctx)
	if notices.CodeOf(err) == notices.NotRunning {
		report(doctor.Finding{Verdict: doctor.Skipped, Subject: "Earshot", Text: i18n.T("not running; `earshot` starts it")})
	} else {
		report(doctor.Judge("Earshot", true, i18n.T("running, and answers"), err))
	}
	current, err := readConfig(ctx)
	report(doctor.Judge(i18n.T("Settings"), true, store.DefaultPath(), err))

	current.withholdKeys()
	active := current.active()
	dictates, model := active.Provider == store.LocalBinding, current.SpeechModel
	if dictates {
		model = cmp.Or(active.Model, model)
	}
	report(doctor.Microphone(ctx, current.Input), doctor.Speaker(ctx, current.Output, !dictates))
	if current.EchoCancellation {
		report(doctor.EchoCanceller())
	}
	report(doctor.Hotkeys(ctx, protocol.Hotkeys{Talk: current.TalkKey, Call: current.CallKey, Send: current.SendKey}, held)...)
	report(doctor.TrayHost(ctx, current.WakeEnabled))
	report(doctor.Keyring(store.TakesKey(active) && active.KeyEnv == ""))
	report(doctor.Recogniser(ctx, model, dictates, transcribeEnglish)...)
	if current.WakeEnabled {
		_, _, err := openWakeWord()
		report(doctor.Judge(i18n.T("Wake word"), true, i18n.T("loaded"), err))
	}
	report(doctor.Agents(ctx, installedAgents())...)
	for _, binding := range current.bindings {
		if binding.Provider != store.LocalBinding {
			report(doctor.CloudBinding(ctx, binding.Name, request.Live, askSettings))
		}
	}
	if !dictates && !current.Live {
		report(doctor.Judge(i18n.T("Cloud calls"), true, "", notices.LiveOff.Err()))
	}
}

// heldKeys returns the running tray's keys, or nil with the reason.
func heldKeys(ctx context.Context) (*protocol.Hotkeys, error) {
	reply, err := control.Do(ctx, protocol.Command{Op: protocol.OpStatus})
	if reply.Snapshot == nil {
		return nil, err
	}
	return &reply.Snapshot.Hotkeys, nil
}

// readConfig returns the defaults beside its error, so that the other checks can go on.
func readConfig(ctx context.Context) (*config, error) {
	current, err := readSettings(ctx)
	var reply protocol.Reply
	if err == nil {
		reply, err = askSettings(ctx, protocol.Command{Op: protocol.OpBindingList})
	}
	if !slices.ContainsFunc(reply.Bindings, func(b protocol.Binding) bool { return b.Active }) {
		reply.Bindings = []protocol.Binding{{Name: store.LocalBinding, Provider: store.LocalBinding}}
	}
	return &config{current, reply.Bindings}, err
}

func transcribeEnglish(ctx context.Context, modelPath string, pcm []int16) (string, error) {
	recogniser := local.NewRecogniser()
	defer recogniser.Close()
	return recogniser.Transcribe(ctx, local.Options{ModelPath: modelPath}, providers.Setup{Language: "en"}, pcm)
}

func installedAgents() (agents []doctor.Agent) {
	earshot, _ := paths.Executable() // without it, no hook can be seen to name this program
	for _, standing := range setup.Inspect(knownAgents(), earshot) {
		agents = append(agents, doctor.Agent(standing))
	}
	return agents
}
