package app

import (
	"testing"

	"earshot/internal/protocol"
	"earshot/store"
	"earshot/test/testkit/must"
)

func TestEveryProviderInTheTableHasAnAdapterForEachOfItsTransports(t *testing.T) {
	must.Equal(t, len(adapters(nil, nil)), len(store.Providers))
	for _, p := range store.Providers {
		for _, transport := range append([]string{""}, p.Transports...) {
			adapter, err := settingsAdapters(nil, nil).Provider(protocol.Binding{Provider: p.Name, Transport: transport}, "key", store.Defaults)
			must.Code(t, err, "")
			must.Equal(t, adapter.Traits().Remote, p.Remote)
			if transport != "" {
				must.Equal(t, adapter.Traits().Negotiates, transport == "webrtc")
			}
		}
	}
}

func TestAudioLeavesOnlyForAnEndpointOnAnotherComputer(t *testing.T) {
	for endpoint, want := range map[string]protocol.Route{
		"":                          {AudioHost: "api.openai.com", AudioLeaves: true},
		"wss://10.1.2.3/realtime":   {AudioHost: "10.1.2.3", AudioLeaves: true},
		"ws://localhost:9/realtime": {AudioHost: "localhost"},
	} {
		adapter, err := settingsAdapters(nil, nil).Provider(protocol.Binding{Provider: "openai", Endpoint: endpoint}, "key", store.Defaults)
		must.Equal(t, err, nil)
		must.Equal(t, adapter.Traits().Route(), want)
	}
}
