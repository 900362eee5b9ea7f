package panel

import (
	"context"

	"earshot/internal/notices"
	"earshot/internal/protocol"
)

// Commands that only a page can send. Each comment names the fields that it reads.
const (
	opDraftReplace  protocol.Op = "draft.replace" // Draft, Revision, Text
	opProviders     protocol.Op = "providers.list"
	opDevices       protocol.Op = "devices.list"
	opMicTest       protocol.Op = "microphone.test"
	opSpeakerTest   protocol.Op = "speaker.test"
	opHotkeyCatch   protocol.Op = "hotkey.catch"
	opModels        protocol.Op = "models.list"
	opModelGet      protocol.Op = "models.get" // ID
	opModelsTime    protocol.Op = "models.time"
	opAgents        protocol.Op = "agents.list"
	opAgentSetUp    protocol.Op = "agents.setup" // ID
	opWakeWord      protocol.Op = "wake.show"
	opRemotePrepare protocol.Op = "remote.prepare" // Remote.Name, the command line as Text, and the approved step as ID
)

// result is a command's reply.
type result struct {
	protocol.Reply
	Entries     map[string][]string `json:"entries,omitempty"` // of each list among the Settings
	Keys        map[string]int      `json:"key_revisions,omitempty"`
	Providers   []Provider          `json:"providers,omitempty"`
	Devices     *Devices            `json:"devices,omitempty"`
	Models      []Model             `json:"models,omitempty"`
	Waits       *Waits              `json:"waits,omitempty"`
	Agents      []Agent             `json:"agents,omitempty"`
	WakeWord    *WakeWord           `json:"wake_word,omitempty"`
	Preparation *Preparation        `json:"preparation,omitempty"`
}

// report is the progress of a command that is still running.
type report struct {
	Level float64 `json:"level"`
	Bytes int64   `json:"bytes"`
	Total int64   `json:"total"`
}

// perform is the list of all that a page may do.
func (p *page) perform(ctx context.Context, cmd protocol.Command, progress func(report)) (r result, err error) {
	switch cmd.Op {
	case protocol.OpDraftSend:
		if cmd.Revision == 0 { // the core would send the draft without checking its revision
			return r, notices.DraftEmpty.Err()
		}
		r.Reply, err = p.core.Do(ctx, cmd)
	case protocol.OpConfigSet, protocol.OpDraftUndo, protocol.OpDraftCancel, protocol.OpDraftKeep, protocol.OpDraftTake, protocol.OpWakeEnroll,
		protocol.OpBindingAdd, protocol.OpBindingEdit, protocol.OpBindingRemove, protocol.OpBindingUse, protocol.OpBindingTest,
		protocol.OpAutostartOn, protocol.OpAutostartOff, protocol.OpAutostartStatus, protocol.OpRemoteConnect, protocol.OpRemoteRemove:
		r.Reply, err = p.core.Do(ctx, cmd)
	case opDraftReplace:
		if cmd.Draft == "" { // the core would write to whichever has focus
			return r, notices.RequestInvalid.Err()
		}
		cmd.Op = protocol.OpDraftSet
		r.Reply, err = p.core.Do(ctx, cmd)
	case protocol.OpConfigList:
		r.Reply, err = p.core.Do(ctx, cmd)
		r.Entries = map[string][]string{}
		for _, setting := range r.Settings {
			if entries := p.host.Entries(setting); len(entries) > 0 {
				r.Entries[setting.Key] = entries
			}
		}
	case protocol.OpBindingList:
		r.Reply, err = p.core.Do(ctx, cmd)
		r.Keys = p.host.KeyRevisions()
	case opProviders:
		r.Providers = p.host.Providers()
	case opDevices:
		r.Devices = &Devices{}
		*r.Devices, err = p.host.Devices()
	case opMicTest:
		err = p.host.TestMicrophone(ctx, func(level float64) { progress(report{Level: level}) })
	case opSpeakerTest:
		err = p.host.TestSpeaker(ctx)
	case opHotkeyCatch:
		r.Text = p.host.CatchHotkey(ctx, func() { progress(report{}) })
	case opModels:
		r.Models = p.host.Models()
	case opModelGet:
		err = p.host.GetModel(ctx, cmd.ID, func(bytes, total int64) { progress(report{Bytes: bytes, Total: total}) })
	case opModelsTime:
		r.Waits = &Waits{}
		*r.Waits, err = p.host.TimeModels(ctx)
	case opAgents:
		r.Agents, err = p.host.Agents()
	case opAgentSetUp:
		err = p.host.SetUpAgent(cmd.ID)
	case opWakeWord:
		r.WakeWord, err = p.host.WakeWord()
	case opRemotePrepare:
		r.Preparation, err = p.prepareRemote(ctx, cmd)
	default:
		err = notices.RequestInvalid.Err()
	}
	return r, err
}
