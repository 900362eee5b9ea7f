package transport

import (
	"bytes"
	"io"
	"log"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/gorilla/websocket"
	"go.uber.org/goleak"

	"earshot/internal/notices"
	"earshot/test/testkit/must"
)

func TestMain(m *testing.M) {
	slog.SetDefault(slog.New(slog.DiscardHandler))
	goleak.VerifyTestMain(m)
}

func serve(t *testing.T, handler http.HandlerFunc) *httptest.Server {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server
}

// echo answers a Post with its body, and each WebSocket message with itself.
func echo(w http.ResponseWriter, r *http.Request) {
	if r.Method == http.MethodPost {
		body, _ := io.ReadAll(r.Body)
		_, _ = w.Write(body)
		return
	}
	conn, err := new(websocket.Upgrader).Upgrade(w, r, nil)
	if err != nil {
		return
	}
	defer conn.Close()
	for {
		kind, message, err := conn.ReadMessage()
		if err != nil || conn.WriteMessage(kind, message) != nil {
			return
		}
	}
}

func targetAt(t *testing.T, address string) Target {
	u, err := url.Parse(address)
	must.Code(t, err, "")
	return Target{URL: u, Log: NewLog("test")}
}

// expectReach tries both ways of reaching a target, which is an echo if want is no error.
func expectReach(t *testing.T, target Target, want notices.Code) error {
	t.Helper()
	answer, _, err := Post(t.Context(), target, []byte("offer"))
	must.Code(t, err, want)
	socket, err := Dial(t.Context(), target)
	must.Code(t, err, want)
	if err == nil {
		defer socket.Close()
		must.Code(t, socket.Send(answer), "")
		echoed, err := socket.Read()
		must.Code(t, err, "")
		must.Equal(t, string(echoed), "offer")
	}
	return err
}

func TestStatuses(t *testing.T) {
	for status, want := range map[int]notices.Code{
		http.StatusUnauthorized: notices.LiveAuthRequired, http.StatusForbidden: notices.LiveAccessDenied,
		http.StatusNotFound: notices.LiveProtocolUnsupported, http.StatusUpgradeRequired: notices.LiveProtocolUnsupported,
		http.StatusPaymentRequired: notices.LiveRateLimited, http.StatusTooManyRequests: notices.LiveRateLimited,
		http.StatusBadGateway: notices.LiveNetwork,
	} {
		_ = expectReach(t, targetAt(t, serve(t, func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(status) }).URL), want)
	}
}

func TestRedirectsAreNotFollowed(t *testing.T) {
	var followed atomic.Bool
	elsewhere := serve(t, func(http.ResponseWriter, *http.Request) { followed.Store(true) })
	server := serve(t, http.RedirectHandler(elsewhere.URL, http.StatusPermanentRedirect).ServeHTTP)
	must.Contain(t, expectReach(t, targetAt(t, server.URL), notices.LiveEndpointInvalid).Error(), "redirects are not followed")
	must.Equal(t, followed.Load(), false)
}

func TestTLSFailuresAreExplained(t *testing.T) {
	selfSigned := httptest.NewUnstartedServer(http.HandlerFunc(echo))
	selfSigned.Config.ErrorLog = log.New(io.Discard, "", 0)
	selfSigned.StartTLS()
	defer selfSigned.Close()
	must.Contain(t, expectReach(t, targetAt(t, selfSigned.URL), notices.LiveNetwork).Error(), "certificate is not trusted")

	plain := strings.Replace(serve(t, echo).URL, "http", "wss", 1)
	must.Contain(t, expectReach(t, targetAt(t, plain), notices.LiveEndpointInvalid).Error(), "does not speak TLS")
}

func TestAKeyWithALineBreakIsRefused(t *testing.T) {
	target := targetAt(t, serve(t, echo).URL)
	target.Header = http.Header{"Authorization": {"Bearer first\nsecond"}}
	_ = expectReach(t, target, notices.LiveAuthRequired)
}

func TestAnOversizedAnswerIsRefused(t *testing.T) {
	_, _, err := Post(t.Context(), targetAt(t, serve(t, echo).URL), bytes.Repeat([]byte("a"), MaxSDP+1))
	must.Code(t, err, notices.LiveProtocolUnsupported)
}

func TestTheSendQueueIsBounded(t *testing.T) {
	socket, err := Dial(t.Context(), targetAt(t, serve(t, echo).URL))
	must.Code(t, err, "")
	defer socket.Close()
	must.Code(t, socket.Send(make([]byte, maxQueued+1)), notices.LiveNetwork)
}
