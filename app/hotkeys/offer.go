package hotkeys

import (
	"earshot/hotkey"
	"earshot/internal/notices"
	"earshot/internal/protocol"
)

// spareTalkKeys are offered in this order. No two modifiers are in all of them, since a pair may switch layouts.
var spareTalkKeys = []string{"alt+super+space", "ctrl+shift+space", "ctrl+super+space", "ctrl+alt+space", "f9"}

// OfferTalkKey finds a free key by taking it for a moment, and adds it to the error of the one that is taken.
func OfferTalkKey(wanted protocol.Hotkeys, taken error) (*protocol.KeyOffer, error) {
	for _, spare := range spareTalkKeys {
		combination, err := hotkey.Parse(spare)
		if err != nil || spare == wanted.Call || spare == wanted.Send {
			continue
		}
		key, err := hotkey.Register(combination, func(hotkey.Event) {})
		if err != nil {
			continue
		}
		key.Close()
		return &protocol.KeyOffer{Setting: talkKey, Taken: wanted.Talk, Free: spare},
			notices.HotkeyTaken.Errorf("%v; %s is free: `earshot config set hotkey.talk %s`", notices.Of(taken).Reason(), spare, spare)
	}
	return nil, taken
}
