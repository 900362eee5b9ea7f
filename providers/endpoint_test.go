package providers_test

import (
	"strings"
	"testing"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/test/testkit/must"
	"earshot/test/testkit/voicelab"
	"earshot/test/testkit/voicelab/dialects"
)

func TestEndpointsAsPeopleTypeThem(t *testing.T) {
	for typed, want := range map[string]string{
		"wss://voice.test/v1/realtime":    "wss://voice.test/v1/realtime",
		" HTTPS://Voice.Test/v1/ \r\n":    "https://voice.test/v1",
		"voice.test:8443/v1#top":          "wss://voice.test:8443/v1",
		"voice.test/?api-version=2025-04": "wss://voice.test?api-version=2025-04",
		"localhost:8080":                  "ws://localhost:8080",
		"http://127.0.0.2/":               "http://127.0.0.2",
		"ws://[::1]:8080":                 "ws://[::1]:8080",
	} {
		got, err := providers.CheckEndpoint(typed, false)
		must.Code(t, err, "")
		must.Equal(t, got.String(), want)
	}
}

func TestEndpointsThatAreRefused(t *testing.T) {
	for typed, reason := range map[string]string{
		"":                                 "not a URL",
		"wss://":                           "not a URL",
		"wss://voice.test/a b":             "not a URL",
		"wss://voice.test:70000":           "not a URL",
		"ftp://voice.test":                 "must begin with",
		"ws://voice.test":                  "not encrypted",
		"http://localhost.voice.test":      "not encrypted",
		"wss://voice.test?a=%zz":           "malformed",
		"wss://me:hunter2@voice.test":      "credential",
		"wss://voice.test?key=hunter2":     "credential",
		"wss://voice.test?Api-Key=hunter2": "credential",
		"localhost?access_token=hunter2":   "credential",
	} {
		_, err := providers.CheckEndpoint(typed, false)
		must.Code(t, err, notices.LiveEndpointInvalid)
		must.Contain(t, err.Error(), reason)
		if strings.Contains(err.Error(), "hunter2") {
			t.Errorf("the user would see %q", err)
		}
		if _, err := providers.CheckEndpoint(typed, true); (err == nil) != (reason == "not encrypted") {
			t.Errorf("%q with plain connections allowed: %v", typed, err)
		}
	}
}

func TestEveryAdapterTakesEitherSchemeAndATrailingSlash(t *testing.T) {
	respell := strings.NewReplacer("ws://", "http://", "http://", "ws://")
	together(t, func(run func(string, func(*testing.T))) {
		for _, dialect := range dialects.All() {
			run(dialect.Name, func(t *testing.T) {
				newRig(t, dialect, func(account providers.Account) (providers.Provider, error) {
					address, query, _ := strings.Cut(account.Endpoint, "?")
					account.Endpoint = respell.Replace(address) + "/?" + query
					return adapters[dialect.Name](account)
				}).dial(protocol.ModeHold)
			})
		}
	})
}

func TestEveryAdapterChecksItsEndpoint(t *testing.T) {
	for name, adapter := range adapters {
		if _, err := adapter(providers.Account{Endpoint: "ws://voice.test", Key: voicelab.Key}); notices.CodeOf(err) != notices.LiveEndpointInvalid {
			t.Errorf("%s: %v", name, err)
		}
	}
}
