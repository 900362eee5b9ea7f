package hotkeys

import (
	"testing"
	"testing/synctest"
	"time"

	"earshot/hotkey"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/must"
)

// Real keys are pressed in the end-to-end tests. These begin where a key's press arrives.

// recorder notes the talk key's events as the commands that they usually become.
type recorder struct{ commands []protocol.Op }

func (r *recorder) KeyCommand(op protocol.Op) { r.commands = append(r.commands, op) }
func (r *recorder) TalkKey(event hotkey.Event) {
	r.KeyCommand(map[bool]protocol.Op{true: protocol.OpTalkUp, false: protocol.OpTalkDown}[event == hotkey.Up])
}
func (r *recorder) KeysWorking(protocol.Hotkeys, ...notices.Code) {}
func (r *recorder) KeyOffered(*protocol.KeyOffer)                 {}
func (r *recorder) Warn(notices.Notice)                           {}

func tap(keys *Registry, setting string) {
	keys.heard(setting, hotkey.Down)
	keys.heard(setting, hotkey.Up)
}

func TestEachKeyRunsItsCommands(t *testing.T) {
	var heard recorder
	keys := New(&heard)
	for _, setting := range keyOrder {
		tap(keys, setting)
	}
	must.Equal(t, heard.commands, []protocol.Op{protocol.OpTalkDown, protocol.OpTalkUp, protocol.OpCallToggle, protocol.OpDraftSend})
}

func TestOnlyTheFirstKeyToGoDownIsCaught(t *testing.T) {
	var heard recorder
	keys := New(&heard)
	caught := keys.Catch(t.Context(), func() {
		keys.heard(talkKey, hotkey.Up)           // a hold from before must still end
		keys.heard(talkKey, hotkey.ModifierDown) // it may begin the chord that is being recorded
		tap(keys, sendKey)
		tap(keys, callKey)
	})
	must.Equal(t, caught, sendKey)
	must.Equal(t, heard.commands, []protocol.Op{protocol.OpTalkUp, protocol.OpCallToggle})
}

func TestKeysWorkAgainIfAPageNeverStopsCatching(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var heard recorder
		keys, began := New(&heard), time.Now()
		must.Equal(t, keys.Catch(t.Context(), func() {}), "")
		must.Equal(t, time.Since(began), catchLimit)
		tap(keys, sendKey)
		must.Equal(t, heard.commands, []protocol.Op{protocol.OpDraftSend})
	})
}
