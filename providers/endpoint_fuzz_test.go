package providers_test

import (
	"net/url"
	"strings"
	"testing"

	"earshot/internal/notices"
	"earshot/providers"
	"earshot/test/testkit/must"
)

// Nothing is dialled here.
func FuzzAnEndpointThatPassesIsSafe(f *testing.F) {
	for _, seed := range []string{"wss://a.test/v1/?model=m#x", "LocalHost:8080", "http://[::1]:1/a%2f/", "ws://a.test", "https://u:p@a.test?key=k"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		checked, err := providers.CheckEndpoint(typed, false)
		if err != nil {
			must.Code(t, err, notices.LiveEndpointInvalid)
			return
		}
		dialled, err := url.Parse(checked.String())
		must.Equal(t, err, nil)
		must.Equal(t, dialled.User == nil && dialled.Host == checked.Host, true)
		must.Equal(t, strings.HasSuffix(dialled.Scheme, "ss") || dialled.Scheme == "https" || providers.IsLoopback(dialled), true)
	})
}
