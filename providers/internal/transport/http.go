package transport

import (
	"bytes"
	"context"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"

	"golang.org/x/net/http/httpguts"

	"earshot/internal/notices"
)

// Target is where to connect, and as whom.
type Target struct {
	URL    *url.URL // from providers.CheckEndpoint; ws and http, wss and https mean the same
	Header http.Header
	Log    *Log
	// MaxMessage replaces the bound on a WebSocket message, if it is not 0.
	MaxMessage int64
}

// prepare returns the target's URL with an http or https scheme, and the headers to send.
func (t Target) prepare() (*url.URL, http.Header, error) {
	u := *t.URL
	u.Scheme = strings.Replace(u.Scheme, "ws", "http", 1)
	header := http.Header{"User-Agent": {"earshot"}}
	for name, values := range t.Header {
		if !httpguts.ValidHeaderFieldValue(strings.Join(values, "")) {
			return nil, nil, notices.LiveAuthRequired.Errorf("the key holds a line break or a control character")
		}
		header[http.CanonicalHeaderKey(name)] = values
	}
	return &u, header, nil
}

// Post sends body and returns a 2xx answer of at most MaxSDP bytes, within the Connect deadline.
func Post(ctx context.Context, target Target, body []byte) ([]byte, http.Header, error) {
	ctx, cancel := context.WithTimeout(ctx, DeadlinesOf(ctx).Connect)
	defer cancel()
	response, err := Request(ctx, target, body)
	if err != nil {
		return nil, nil, err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(io.LimitReader(response.Body, MaxSDP+1))
	if err != nil {
		return nil, nil, unreachable(ctx, err, target.Log)
	}
	if len(answer) > MaxSDP {
		return nil, nil, Oversized()
	}
	return answer, response.Header, nil
}

// Request posts body and returns a 2xx answer, which can be read for as long as ctx lasts.
// The content type goes in target.Header. Redirects are not followed, and no connection is kept.
func Request(ctx context.Context, target Target, body []byte) (*http.Response, error) {
	u, header, err := target.prepare()
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, u.String(), bytes.NewReader(body))
	if err != nil {
		return nil, notices.LiveEndpointInvalid.Err()
	}
	request.Header = header
	client := &http.Transport{
		DisableKeepAlives: true,
		DialContext:       func(_ context.Context, _, address string) (net.Conn, error) { return connect(ctx, u, address) },
	}
	response, err := client.RoundTrip(request)
	if err != nil {
		return nil, unreachable(ctx, err, target.Log)
	}
	if response.StatusCode/100 != 2 {
		defer response.Body.Close()
		return nil, refused(response, target.Log)
	}
	return response, nil
}
