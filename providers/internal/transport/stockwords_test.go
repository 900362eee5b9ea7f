package transport

import (
	"testing"

	"earshot/test/testkit/must"
)

func TestAnErrorKeepsItsGistAndQuotesNobody(t *testing.T) {
	for said, want := range map[string]string{
		"Resource has been exhausted (e.g. check quota).":                       "Resource has been exhausted … check quota).",
		`invalid_request_error "unknown_parameter": 'session.audio.input'`:      `invalid_request_error "unknown_parameter": 'session.audio.input'`,
		"Invalid value: 'Rename Zanzibar, 修复登录, PIN 4821'. The limit is 16384.": "Invalid value … The limit is …",
		"45000010 InvalidApiKey":                          "45000010 InvalidApiKey",
		`{"status":429,"message":"UmVuYW1lIFphbnppYmFy"}`: `{"status":429,"message …`,
		"Zanzibar%20%E4%BF%AE":                            "…",
		"":                                                "",
	} {
		must.Equal(t, stockOnly(said), want)
	}
}
