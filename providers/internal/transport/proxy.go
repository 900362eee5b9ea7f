package transport

import (
	"bufio"
	"cmp"
	"context"
	"crypto/tls"
	"encoding/base64"
	"net"
	"net/http"
	"net/url"
	"os"
	"strings"

	"golang.org/x/net/http/httpproxy"
	"golang.org/x/net/proxy"

	"earshot/internal/notices"
)

var proxyPorts = map[string]string{"http": "80", "https": "443", "socks5": "1080", "socks5h": "1080"}

// proxyFor returns the proxy that the environment names for an http or https URL, or nil for none.
func proxyFor(target *url.URL) (*url.URL, error) {
	env := httpproxy.FromEnvironment()
	raw := env.HTTPSProxy
	if target.Scheme == "http" {
		raw = env.HTTPProxy
	}
	raw = strings.TrimSpace(cmp.Or(raw, os.Getenv("ALL_PROXY"), os.Getenv("all_proxy")))
	// httpproxy goes direct when it cannot parse a proxy, so it is asked only about NO_PROXY.
	exemptions := httpproxy.Config{HTTPProxy: "proxy", HTTPSProxy: "proxy", NoProxy: env.NoProxy}
	if applies, _ := exemptions.ProxyFunc()(target); raw == "" || applies == nil {
		return nil, nil
	}
	if !strings.Contains(raw, "://") {
		raw = "http://" + raw
	}
	via, err := url.Parse(raw)
	if err != nil || via.Hostname() == "" || proxyPorts[via.Scheme] == "" {
		return nil, notices.LiveProxyUnusable.Errorf("it is not an http, https or socks5 URL")
	}
	via.Host = net.JoinHostPort(via.Hostname(), cmp.Or(via.Port(), proxyPorts[via.Scheme]))
	return via, nil
}

// connect opens a TCP connection to address, which is target's, through the proxy if there is one.
func connect(ctx context.Context, target *url.URL, address string) (net.Conn, error) {
	via, err := proxyFor(target)
	if err != nil {
		return nil, err
	}
	if via == nil {
		return new(net.Dialer).DialContext(ctx, "tcp", address)
	}
	open := tunnel
	if strings.HasPrefix(via.Scheme, "socks") {
		open = socks
	}
	conn, err := open(ctx, via, address)
	if err != nil {
		return nil, notices.LiveProxyUnusable.Wrap(err)
	}
	return conn, nil
}

func socks(ctx context.Context, via *url.URL, address string) (net.Conn, error) {
	dialer, err := proxy.FromURL(via, proxy.Direct)
	if err != nil {
		return nil, err
	}
	return dialer.(proxy.ContextDialer).DialContext(ctx, "tcp", address)
}

// tunnel is our own because gorilla cannot use an https proxy, nor tell a proxy's failure from the provider's.
func tunnel(ctx context.Context, via *url.URL, address string) (net.Conn, error) {
	raw, err := new(net.Dialer).DialContext(ctx, "tcp", via.Host)
	if err != nil {
		return nil, err
	}
	defer context.AfterFunc(ctx, func() { raw.Close() })()
	conn := raw
	if via.Scheme == "https" {
		conn = tls.Client(raw, &tls.Config{ServerName: via.Hostname()})
	}
	if err := requestTunnel(conn, via.User, address); err != nil {
		raw.Close()
		return nil, err
	}
	return conn, nil
}

func requestTunnel(conn net.Conn, user *url.Userinfo, address string) error {
	request := &http.Request{Method: http.MethodConnect, URL: &url.URL{Opaque: address}, Host: address, Header: http.Header{}}
	if user != nil {
		password, _ := user.Password()
		request.Header.Set("Proxy-Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte(user.Username()+":"+password)))
	}
	if err := request.Write(conn); err != nil {
		return err
	}
	response, err := http.ReadResponse(bufio.NewReader(conn), request) //nolint:bodyclose // the body is the tunnel
	switch {
	case err != nil:
		return err
	case response.StatusCode >= http.StatusBadGateway:
		return notices.LiveNetwork.Errorf("the proxy could not reach the server")
	case response.StatusCode != http.StatusOK:
		return notices.LiveProxyUnusable.Errorf("it answered HTTP %d", response.StatusCode)
	}
	return nil
}
