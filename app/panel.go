package app

import (
	"context"

	"earshot/agents/setup"
	"earshot/app/backends"
	"earshot/app/cli/agentcmd"
	"earshot/internal/desktop/browser"
	"earshot/internal/i18n"
	"earshot/internal/notices"
	"earshot/internal/platform/paths"
	"earshot/internal/protocol"
	"earshot/providers/local"
	"earshot/speech/models"
	"earshot/store"
	"earshot/tray/panel"
	"earshot/wake"
)

func (c *core) newPanel() *panel.Panel {
	// Most of what a page does changes no snapshot, so no memory would be released by itself.
	return panel.New(c, panelHost{c}, func() { c.loop.Post(func() { c.scheduleMemoryRelease(new(c.snapshots.Current())) }) })
}

// openPanel runs the commands that lead to the panel.
func (c *core) openPanel(ctx context.Context, cmd protocol.Command) (protocol.Reply, error) {
	screen := panel.Screen(cmd.ID)
	if cmd.Op == protocol.OpDraftEdit {
		screen = panel.Editor
	}
	address, spent, err := c.panel.Address(screen)
	if err == nil && cmd.Op == protocol.OpPanelAddress {
		return protocol.Reply{Text: address}, nil
	}
	if err == nil {
		err = browser.Open(ctx, address, spent)
	}
	if err != nil {
		c.Warn(notices.Of(err))
	}
	if notices.CodeOf(err) == notices.PanelNoBrowser {
		go func() { // a very slow browser may yet come
			<-spent
			c.loop.Post(func() { c.assistant.Retract(notices.PanelNoBrowser) })
		}()
	}
	return protocol.Reply{}, err
}

// panelHost is the core as a panel.Host.
type panelHost struct{ *core }

func (panelHost) Entries(setting protocol.Setting) []string {
	return store.Entries(setting.Key, setting.Value)
}

func (h panelHost) KeyRevisions() map[string]int { return h.settings.KeyRevisions() }

func (panelHost) Providers() (listed []panel.Provider) {
	for _, p := range store.Providers {
		listed = append(listed, panel.Provider{
			Name: p.Name, Label: i18n.T(p.Label), Remote: p.Remote, Keyed: store.TakesKey(protocol.Binding{Provider: p.Name}),
			Transports: p.Transports, Profiles: p.Profiles, Models: p.Models, Voices: p.Voices,
		})
	}
	return listed
}

func (panelHost) Models() (listed []panel.Model) {
	for _, m := range models.List() {
		listed = append(listed, panel.Model{Name: m.Name, Installed: m.Installed, Bytes: m.Bytes, Download: m.Download, Terms: i18n.T(models.Terms(m.Name))})
	}
	return listed
}

func (panelHost) GetModel(ctx context.Context, name string, progress func(bytes, total int64)) error {
	_, err := models.Get(ctx, name, "", models.Progress{Bytes: progress})
	return err
}

func (panelHost) TimeModels(ctx context.Context) (panel.Waits, error) {
	small, err := models.ForSpeech(models.Small)
	if err != nil {
		return panel.Waits{}, err
	}
	waits, err := local.MeasureWaits(ctx, small[0])
	return panel.Waits{Parakeet: waits.Parakeet.Seconds(), Small: waits.Small.Seconds()}, err
}

func (panelHost) WakeWord() (*panel.WakeWord, error) {
	model, err := wake.Open(paths.WakeModel())
	if notices.CodeOf(err) == notices.WakeNotEnrolled {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return &panel.WakeWord{Phrase: model.Phrase}, nil
}

func (panelHost) Agents() (found []panel.Agent, err error) {
	earshot, err := paths.Executable()
	if err != nil {
		return nil, err
	}
	for _, standing := range setup.Inspect(backends.Known(), earshot) {
		agent := panel.Agent{Program: standing.Program, Name: standing.Name, NeedsWrapper: standing.NeedsWrapper}
		if notices.CodeOf(standing.Trouble) == notices.AgentNotSetUp {
			agent.Pending = previewSetUp(standing.Program)
		} else {
			agent.Failure = panel.FailureOf(standing.Trouble)
		}
		found = append(found, agent)
	}
	return found, nil
}

// previewSetUp returns what `earshot setup` says before it asks.
func previewSetUp(program string) (lines []string) {
	say := func(line string) { lines = append(lines, line) }
	_ = backends.SetUp(agentcmd.SetupRequest{Agent: program, NoAlias: true, Say: say, Confirm: func(string) bool { return false }}) // fails as unconfirmed, having changed nothing
	return lines
}

func (panelHost) SetUpAgent(program string) error {
	if program == "" { // setup would take that to mean every agent
		return notices.RequestInvalid.Err()
	}
	// The page has shown the changes and asked.
	return backends.SetUp(agentcmd.SetupRequest{Agent: program, NoAlias: true, Say: func(string) {}, Confirm: func(string) bool { return true }})
}
