package providers

import (
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"unicode"

	"earshot/internal/lazy"
	"earshot/internal/notices"
)

// secretParameter matches the names of query parameters that carry credentials.
var secretParameter = lazy.Regexp(`(?i)key$|token$|secret|passw|credential|signature|authorization|^(sig|auth|jwt|bearer)$`)

// CheckEndpoint parses an endpoint as a user typed it, and refuses one that would expose the call or its key.
// The result's scheme is wss, https, ws or http; the transports take either spelling. With no scheme, a
// loopback host is plain and any other is TLS. Errors never quote raw, which may hold a key.
func CheckEndpoint(raw string, allowPlain bool) (*url.URL, error) {
	raw = strings.TrimSpace(raw)
	bare := !strings.Contains(raw, "://")
	if bare {
		raw = "wss://" + raw
	}
	u, err := url.Parse(raw)
	if err != nil || u.Hostname() == "" || !validPort(u.Port()) || strings.ContainsFunc(raw, unicode.IsSpace) {
		return nil, notices.LiveEndpointInvalid.Errorf("it is not a URL")
	}
	if bare && IsLoopback(u) {
		u.Scheme = "ws"
	}
	switch u.Scheme {
	case "wss", "https":
	case "ws", "http":
		if !allowPlain && !IsLoopback(u) {
			return nil, notices.LiveEndpointInvalid.Errorf("it is not encrypted: use wss://, or let the binding allow plain connections")
		}
	default:
		return nil, notices.LiveEndpointInvalid.Errorf("it must begin with wss:// or https://")
	}
	query, err := url.ParseQuery(u.RawQuery)
	if err != nil {
		return nil, notices.LiveEndpointInvalid.Errorf("its query is malformed")
	}
	credentials := u.User != nil
	for name := range query {
		credentials = credentials || secretParameter().MatchString(name)
	}
	if credentials {
		return nil, notices.LiveEndpointInvalid.Errorf("it holds a credential: give the key with --key-stdin or --key-env")
	}
	u.Host = strings.ToLower(u.Host)
	u.Path, u.RawPath = strings.TrimRight(u.Path, "/"), strings.TrimRight(u.RawPath, "/")
	u.Fragment, u.RawFragment = "", ""
	return u, nil
}

// IsLoopback reports whether u names this machine, without asking DNS.
func IsLoopback(u *url.URL) bool {
	if address, err := netip.ParseAddr(u.Hostname()); err == nil {
		return address.IsLoopback()
	}
	return strings.EqualFold(u.Hostname(), "localhost")
}

func validPort(port string) bool {
	n, err := strconv.ParseUint(port, 10, 16)
	return port == "" || err == nil && n > 0
}
