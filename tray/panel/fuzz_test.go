package panel

import (
	"bufio"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"earshot/test/testkit/must"
)

func FuzzRoutes(f *testing.F) {
	const address = "127.0.0.1:9"
	for _, start := range []string{"GET /", "GET /main.js", "HEAD /../go.mod", "POST /socket", "GET /socket?token=a", "GET http://site.test//%2e%2e/"} {
		f.Add(start + " HTTP/1.1\r\nHost: " + address + "\r\nRange: bytes=1-2\r\nOrigin: null\r\n" +
			"Connection: upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\r\n")
	}
	routes := (&launch{address: address, token: "marker-of-the-token"}).routes()
	f.Fuzz(func(t *testing.T, text string) {
		request, err := http.ReadRequest(bufio.NewReader(strings.NewReader(text)))
		if err != nil {
			return
		}
		answer := httptest.NewRecorder()
		routes.ServeHTTP(answer, request)
		if request.Host != address {
			must.Equal(t, answer.Code, http.StatusForbidden)
			return
		}
		must.Contain(t, answer.Header().Get("Content-Security-Policy"), "default-src 'none'")
		must.Equal(t, answer.Code >= http.StatusMultipleChoices || request.Method == http.MethodGet || request.Method == http.MethodHead, true)
		must.Equal(t, strings.Contains(answer.Body.String(), "marker-of-the-token"), false)
	})
}
