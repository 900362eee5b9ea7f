package settings

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/zalando/go-keyring"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/store"
	"earshot/test/testkit/fakeprovider"
	"earshot/test/testkit/must"
)

// rig is the real service and store, with a keyring in memory. It is also the service's Tray.
type rig struct {
	*Service
	t     *testing.T
	cloud *fakeprovider.Provider

	adapterError, wakeWordError, rebindError error
	call                                     protocol.Call

	lastKey string // the key that the latest adapter was made with
	rebound []string
	changes []notices.Code
}

func newRig(t *testing.T) *rig {
	keyring.MockInit()
	db, err := store.Open(filepath.Join(t.TempDir(), "settings.db"))
	must.Code(t, err, "")
	t.Cleanup(func() { _ = db.Close() })
	r := &rig{t: t, cloud: fakeprovider.New(fakeprovider.Tools)}
	r.cloud.AnswerHolds(providers.Transcript{Text: "Open the window.", Final: true}, providers.ReplyText{Text: "OK."})
	r.Service, err = New(db, Adapters{
		Provider: func(b protocol.Binding, key string, _ func() store.Settings) (providers.Provider, error) {
			if b.Provider == store.LocalBinding && b.ChatEndpoint == "" {
				return fakeprovider.New(fakeprovider.Dictation), nil
			}
			r.lastKey = key
			return r.cloud, r.adapterError
		},
		CheckWakeWord: func() error { return r.wakeWordError },
	}, r)
	must.Code(t, err, "")
	return r
}

func (r *rig) Call() protocol.Call { return r.call }

func (r *rig) Rebind(setting, combination string) error {
	r.rebound = append(r.rebound, setting+"="+combination)
	return r.rebindError
}

func (r *rig) SettingsChanged(_ context.Context, failure error) error {
	r.changes = append(r.changes, notices.CodeOf(failure))
	return nil
}

func (r *rig) want(cmd protocol.Command, code notices.Code) protocol.Reply {
	r.t.Helper()
	reply, err := r.Do(r.t.Context(), cmd)
	must.Code(r.t, err, code)
	return reply
}

func set(key, value string) protocol.Command {
	return protocol.Command{Op: protocol.OpConfigSet, ID: key, Text: value}
}

func TestTheTrayHearsOfEveryChangeAndOfNoRead(t *testing.T) {
	r := newRig(t)
	before := r.Current()
	r.want(set("live", "on"), "")
	r.want(set("live", "perhaps"), notices.SettingInvalid)
	must.Equal(t, r.want(protocol.Command{Op: protocol.OpConfigGet, ID: "live"}, "").Text, "on")
	must.Equal(t, r.changes, []notices.Code{"", notices.SettingInvalid})
	must.Equal(t, []bool{before.Live, r.Current().Live}, []bool{false, true})
}

func TestARefusedValueIsNotStored(t *testing.T) {
	r := newRig(t)
	r.wakeWordError, r.rebindError = notices.WakeNotEnrolled.Err(), notices.HotkeyTaken.Err()
	before := r.Current()
	r.want(set("wake.enabled", "on"), notices.WakeNotEnrolled)
	r.want(set("send_phrases", "no"), notices.SettingInvalid)
	r.want(set("speech.model", "no-such-model"), notices.ModelUnknown)
	r.want(set("notes.endpoint", "http://example.com/v1"), notices.LiveEndpointInvalid)
	r.want(set("hotkey.send", "ctrl+nokey"), notices.HotkeyInvalid)
	r.want(set("hotkey.send", "super+alt+c"), notices.HotkeyInvalid) // the call key, spelt another way
	r.want(set("hotkey.send", "ctrl+f9"), notices.HotkeyTaken)
	r.want(protocol.Command{Op: "config.reset"}, notices.RequestInvalid)
	must.Equal(t, r.Current(), before)
}

func TestAHotkeyIsTakenInItsOneSpellingAndAgainWhenRepeated(t *testing.T) {
	r := newRig(t)
	r.want(set("hotkey.send", "Shift+Ctrl+F9"), "")
	must.Equal(t, r.Current().SendKey, "ctrl+shift+f9")
	r.want(set("hotkey.send", "ctrl+shift+f9"), "")
	r.want(set("sounds", "off"), "")
	r.want(set("hotkey.send", "none"), "")
	must.Equal(t, r.rebound, []string{"hotkey.send=ctrl+shift+f9", "hotkey.send=ctrl+shift+f9", "hotkey.send="})
}

func TestChangesWorkWithoutATray(t *testing.T) {
	r := newRig(t)
	r.tray = nil
	r.want(set("hotkey.send", "ctrl+f9"), "")
	r.want(add("work", protocol.BindingChange{}), "")
	r.want(edit("work", protocol.BindingChange{Model: new("newer")}), "")
	config, err := Client(r.Do).Config(t.Context())
	must.Code(t, err, "")
	must.Equal(t, []string{config.SendKey, config.Bindings[1].Model}, []string{"ctrl+f9", "newer"})
}

func TestAClientThatGetsNoAnswerHasTheDefaults(t *testing.T) {
	config, err := Client(func(context.Context, protocol.Command) (protocol.Reply, error) {
		return protocol.Reply{}, notices.StoreCorrupt.Err()
	}).Config(t.Context())
	must.Code(t, err, notices.StoreCorrupt)
	must.Equal(t, config.Settings, store.Defaults())
	must.Equal(t, config.Active().Name, store.LocalBinding)
}

func add(name string, change protocol.BindingChange) protocol.Command {
	if change.Provider == nil {
		change.Provider = new("openai")
	}
	return protocol.Command{Op: protocol.OpBindingAdd, ID: name, Binding: &change}
}

func edit(name string, change protocol.BindingChange) protocol.Command {
	return protocol.Command{Op: protocol.OpBindingEdit, ID: name, Binding: &change}
}

func tryBinding(name string) protocol.Command {
	return protocol.Command{Op: protocol.OpBindingTest, ID: name}
}

func TestABindingAndItsKeyFromAddToRemove(t *testing.T) {
	r := newRig(t)
	r.want(add("work", protocol.BindingChange{Key: new("sk-first"), Model: new("model")}), "")
	r.want(protocol.Command{Op: protocol.OpBindingUse, ID: "work"}, "")
	r.want(edit("work", protocol.BindingChange{Voice: new("voice")}), "")
	work := r.Current().Active()
	must.Equal(t, []string{work.Name, work.Model, work.Voice}, []string{"work", "model", "voice"})

	provider, err := r.Provider(work)
	must.Code(t, err, "")
	r.want(edit("work", protocol.BindingChange{Key: new("sk-second")}), "")
	_, err = provider.Dial(t.Context(), providers.Setup{})
	must.Code(t, err, "")
	must.Equal(t, r.lastKey, "sk-second")

	r.want(protocol.Command{Op: protocol.OpBindingRemove, ID: "work"}, "")
	must.Equal(t, r.Current().Active().Name, store.LocalBinding)
	key, err := store.Key(work)
	must.Code(t, err, "")
	must.Equal(t, key, "")
}

func TestKeysAreToldFromVoicesAndModels(t *testing.T) {
	for text, want := range map[string]bool{
		"sk-proj-4fT9xQ2mLk8Zr7Vb1Nc6Hs3Jd0": true, "AIzaSyD4fT9xQ2mLk8Zr7Vb1Nc6Hs3Jd0_a-b": true, "0123456789abcdef0123456789abcdef": true,
		"sk-SK-ViktoriaMultilingualNeural": false, "21m00Tcm4TlvDq8ikWAM": false, "a0e99841-438c-4a64-b679-ae501e7d6091": false,
		"gemini-2.5-flash-native-audio-preview-12-2025": false, "zh_female_vv_jupiter_bigtts": false,
	} {
		if looksLikeKey(text) != want {
			t.Errorf("%q looks like a key: %v", text, !want)
		}
	}
	newRig(t).want(add("work", protocol.BindingChange{Key: new("short\n"), Voice: new("short")}), notices.BindingInvalid)
}

func TestARefusedBindingChangesNothing(t *testing.T) {
	r := newRig(t)
	r.want(add("work", protocol.BindingChange{}), "")
	before := r.Current()
	r.want(add("Work", protocol.BindingChange{Model: new("other")}), notices.BindingInvalid)
	r.want(edit("local", protocol.BindingChange{Model: new("speech")}), notices.BindingBuiltIn)
	r.want(edit("nobody", protocol.BindingChange{}), notices.BindingUnknown)
	r.want(protocol.Command{Op: protocol.OpBindingAdd, ID: "empty"}, notices.RequestInvalid)
	r.want(add("keyless", protocol.BindingChange{Provider: new("codex"), Key: new("sk-test")}), notices.BindingInvalid)
	r.want(add("small", protocol.BindingChange{Provider: new("local"), Model: new("no-such-model")}), notices.ModelUnknown)
	keyring.MockInitWithError(errors.New("locked"))
	r.want(add("keyed", protocol.BindingChange{Key: new("sk-test")}), notices.KeyringUnavailable)
	r.adapterError = notices.BindingInvalid.Err()
	r.want(edit("work", protocol.BindingChange{Model: new("other")}), notices.BindingInvalid)
	must.Equal(t, r.Current(), before)
}

func TestABindingInACloudCallCannotBeEdited(t *testing.T) {
	r := newRig(t)
	r.want(add("work", protocol.BindingChange{}), "")
	r.want(add("spare", protocol.BindingChange{}), "")
	r.call = protocol.Call{Binding: "work", Metered: true}
	r.want(edit(" Work", protocol.BindingChange{Model: new("other")}), notices.BindingInUse)
	r.want(edit("spare", protocol.BindingChange{Model: new("other")}), "")
	r.call.Metered = false
	r.want(edit("work", protocol.BindingChange{Model: new("other")}), "")
}

func TestAKeysVariableIsHiddenFromChildrenUntilAKeyReplacesIt(t *testing.T) {
	const variable = "EARSHOT_TEST_KEY"
	t.Setenv(variable, "sk-variable")
	r := newRig(t)
	r.want(add("work", protocol.BindingChange{KeyEnv: new(variable)}), "")
	r.want(tryBinding("work"), "")
	must.Equal(t, []string{r.lastKey, os.Getenv(variable)}, []string{"sk-variable", ""})

	r.want(edit("work", protocol.BindingChange{Key: new("sk-keyring")}), "")
	r.want(tryBinding("work"), "")
	must.Equal(t, []string{r.lastKey, os.Getenv(variable)}, []string{"sk-keyring", "sk-variable"})
}

func TestABindingTestTakesOneTurnAndLeavesLiveOff(t *testing.T) {
	r := newRig(t)
	r.want(add("work", protocol.BindingChange{}), "")
	text := r.want(tryBinding("work"), "").Text
	must.Contain(t, text, `"Open the window."`)
	must.Contain(t, text, "earshot config set live on")
	seen := r.cloud.Last().Seen()
	must.Equal(t, []bool{len(seen.Audio) > 12000, seen.EndedHolds == 1, seen.Closed}, []bool{true, true, true})
	must.Equal(t, r.Current().Live, false)
	must.Contain(t, r.want(tryBinding("local"), "").Text, "recogniser")
}

func TestABindingTestFindsWhatAHandshakeCannot(t *testing.T) {
	r := newRig(t)
	r.want(add("work", protocol.BindingChange{}), "")
	r.cloud.AnswerHolds(providers.ReplyText{Text: "OK."}, providers.Transcript{Final: true, Unsure: true})
	r.want(tryBinding("work"), notices.LiveNoTranscript)
	r.cloud.AnswerHolds(providers.Transcript{Text: "Open the window.", Final: true}, providers.Closed{Err: notices.LiveRateLimited.Err()})
	r.want(tryBinding("work"), notices.LiveRateLimited)
}

func textModel() protocol.BindingChange {
	return protocol.BindingChange{
		Provider: new("local"), Model: new("base"), ChatEndpoint: new("http://models.invalid"), ChatModel: new("m"), AllowPlain: new(true), Key: new("chat-key"),
	}
}

func TestABindingTestWaitsForASlowTextModelAndNamesAFailure(t *testing.T) {
	r := newRig(t)
	r.want(protocol.Command{Op: protocol.OpBindingAdd, ID: "mine", Binding: new(textModel())}, "")
	heard, slow := providers.Transcript{Text: "Open the window.", Final: true}, providers.ModelFailed{Notice: notices.ChatSlow.Notice()}
	r.cloud.AnswerHolds(heard, slow, providers.ToolCalls{})
	r.want(tryBinding("mine"), "")
	must.Equal(t, len(r.cloud.Last().Setup.Tools), 1)
	r.cloud.AnswerHolds(heard, slow, providers.ModelFailed{Notice: notices.ChatFailed.Noticef("Is its server running?")})
	r.want(tryBinding("mine"), notices.ChatTestFailed)
}

func TestWhatWasForATextModelGoesWithIt(t *testing.T) {
	for want, edit := range map[protocol.Binding]protocol.BindingChange{
		{Name: "mine", Provider: "gemini"}:               {Provider: new("gemini")},
		{Name: "mine", Provider: "local", Model: "base"}: {ChatEndpoint: new("")},
	} {
		r := newRig(t)
		r.want(protocol.Command{Op: protocol.OpBindingAdd, ID: "mine", Binding: new(textModel())}, "")
		r.want(protocol.Command{Op: protocol.OpBindingEdit, ID: "mine", Binding: &edit}, "")
		got, err := r.store.Binding("mine")
		must.Code(t, err, "")
		must.Equal(t, got, want)
		key, _ := store.Key(protocol.Binding{Name: "mine", Provider: "gemini"})
		must.Equal(t, key, "")
	}
}

func TestAMissingKeyringMattersOnlyIfTheServerWantsAKey(t *testing.T) {
	r := newRig(t)
	r.want(add("work", protocol.BindingChange{}), "")
	keyring.MockInitWithError(errors.New("locked"))
	r.want(tryBinding("work"), "")
	r.cloud.Refuse(notices.LiveAuthRequired.Err())
	r.want(tryBinding("work"), notices.KeyringUnavailable)
}

func TestARememberedCorrectionJoinsTheReplacementsWhateverItHolds(t *testing.T) {
	r := newRig(t)
	r.want(set("replacements", "Cash=money, get hub=GitHub"), "")
	must.Code(t, r.Remember("cash", "cache"), "")
	must.Code(t, r.Remember("a, b; c", `x; "y" => z`), "")
	must.Equal(t, r.Current().Replacements, map[string]string{"cash": "cache", "get hub": "GitHub", "a, b; c": `x; "y" => z`})
}
