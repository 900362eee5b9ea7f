package transport

import (
	"encoding/binary"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"earshot/internal/notices"
	"earshot/test/testkit/must"
)

func setProxyVariables(t *testing.T, settings ...string) {
	for _, name := range []string{"HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY"} {
		t.Setenv(name, "")
		t.Setenv(strings.ToLower(name), "")
	}
	for _, setting := range settings {
		name, value, _ := strings.Cut(setting, "=")
		t.Setenv(name, value)
	}
}

// proxiedEcho is this test's own server under a name that is not exempt from proxies, as loopback is.
// A direct connection would reach it too, so a failure shows that none was tried.
func proxiedEcho(t *testing.T) Target {
	return targetAt(t, strings.Replace(serve(t, echo).URL, "127.0.0.1", "0.0.0.0", 1))
}

// splice joins a proxy's client to a port on loopback.
func splice(client net.Conn, port string) {
	defer client.Close()
	server, err := net.Dial("tcp", "127.0.0.1:"+port)
	if err != nil {
		return
	}
	go func() {
		defer server.Close()
		_, _ = io.Copy(server, client)
	}()
	_, _ = io.Copy(client, server)
}

func TestWhichProxyApplies(t *testing.T) {
	for _, c := range []struct{ target, settings, want string }{
		{"https://voice.test", "", "<nil>"},
		{"https://voice.test", "HTTP_PROXY=a.test", "<nil>"},
		{"https://voice.test", "HTTPS_PROXY=a.test:3128 ALL_PROXY=b.test", "http://a.test:3128"},
		{"https://voice.test", "https_proxy=https://a.test", "https://a.test:443"},
		{"https://voice.test", "all_proxy=socks5h://a.test", "socks5h://a.test:1080"},
		{"https://api.voice.test", "ALL_PROXY=a.test NO_PROXY=other.test,.voice.test", "<nil>"},
		{"http://localhost:8080", "HTTP_PROXY=ftp://a.test", "<nil>"},
	} {
		setProxyVariables(t, strings.Fields(c.settings)...)
		via, err := proxyFor(targetAt(t, c.target).URL)
		must.Code(t, err, "")
		must.Equal(t, fmt.Sprint(via), c.want)
	}
}

func TestAnHTTPProxyIsUsed(t *testing.T) {
	var tunnels atomic.Int32
	proxy := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodConnect || r.Header.Get("Proxy-Authorization") != "Basic bWU6cEBzcw==" {
			w.WriteHeader(http.StatusProxyAuthRequired)
		} else if client, _, err := http.NewResponseController(w).Hijack(); err == nil {
			tunnels.Add(1)
			_, _ = io.WriteString(client, "HTTP/1.1 200 OK\r\n\r\n")
			splice(client, r.URL.Port())
		}
	})
	setProxyVariables(t, "HTTP_PROXY="+strings.Replace(proxy.URL, "//", "//me:p%40ss@", 1))
	_ = expectReach(t, proxiedEcho(t), "")
	must.Equal(t, tunnels.Load(), 2)
}

func TestASOCKSProxyIsUsed(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must.Code(t, err, "")
	defer listener.Close()
	var tunnels atomic.Int32
	go func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			var greeting [3]byte
			var request [10]byte // for an IPv4 address, which the port follows
			_, _ = io.ReadFull(client, greeting[:])
			_, _ = client.Write([]byte{5, 0})
			_, _ = io.ReadFull(client, request[:])
			tunnels.Add(1)
			_, _ = client.Write([]byte{5, 0, 0, 1, 0, 0, 0, 0, 0, 0})
			go splice(client, fmt.Sprint(binary.BigEndian.Uint16(request[8:])))
		}
	}()
	setProxyVariables(t, "ALL_PROXY=socks5://"+listener.Addr().String())
	_ = expectReach(t, proxiedEcho(t), "")
	must.Equal(t, tunnels.Load(), 2)
}

func TestAnUnusableProxyIsNeverBypassed(t *testing.T) {
	answering := func(status int) string {
		return strings.Replace(serve(t, func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(status) }).URL, "//", "//me:hunter2@", 1)
	}
	for proxy, want := range map[string]notices.Code{
		strings.Replace(answering(http.StatusOK), "http", "socks4", 1): notices.LiveProxyUnusable,
		strings.Replace(answering(http.StatusOK), "http", "https", 1):  notices.LiveProxyUnusable,
		"http://me:hunter2@[":                   notices.LiveProxyUnusable,
		answering(http.StatusProxyAuthRequired): notices.LiveProxyUnusable,
		answering(http.StatusForbidden):         notices.LiveProxyUnusable,
		answering(http.StatusBadGateway):        notices.LiveNetwork,
	} {
		setProxyVariables(t, "HTTP_PROXY="+proxy)
		err := notices.AsError(expectReach(t, proxiedEcho(t), want))
		if shown := fmt.Sprint(err, err.Cause); strings.Contains(shown, "hunter2") {
			t.Errorf("the proxy's password is in %q", shown)
		}
	}
}
