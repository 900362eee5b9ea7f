package openai

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"mime/multipart"
	"net/http"
	"net/textproto"
	"net/url"
	"path"
	"regexp"
	"strings"
	"sync"
	"time"

	"earshot/internal/notices"
	"earshot/providers"
	"earshot/providers/internal/rtc"
	"earshot/providers/internal/transport"
)

// hangUpWait bounds the request that tells the server that a call is over.
const hangUpWait = time.Second

// rtcProvider posts its offers to calls.
type rtcProvider struct {
	*provider
	calls *url.URL
}

// NewWebRTC checks an account and returns its provider, which connects over WebRTC.
// It takes the same endpoints as New, with or without the final /calls.
func NewWebRTC(account providers.Account) (providers.Provider, error) {
	p, err := newProvider(account)
	if err != nil {
		return nil, err
	}
	if p.compat || p.vendor.layout != nil || p.vendor.detects {
		return nil, notices.LiveProtocolUnsupported.Errorf("this server or profile works over websocket only")
	}
	p.vendor.noTruncate = true // clearing the server's buffer truncates the item there
	calls, query := *p.endpoint, p.endpoint.Query()
	query.Del("model")
	calls.Path, calls.RawPath, calls.RawQuery = strings.TrimSuffix(calls.Path, "/calls")+"/calls", "", query.Encode()
	return &rtcProvider{p, &calls}, nil
}

func (p *rtcProvider) Traits() providers.Traits {
	return providers.Traits{InputRate: rtc.Rate, OutputRate: rtc.Rate, Tools: true, TypedTurns: true, Negotiates: true}.Cloud(p.endpoint)
}

func (p *rtcProvider) Dial(ctx context.Context, setup providers.Setup) (providers.Conn, error) {
	log := transport.NewLog("openai", p.key)
	var call postedCall
	hangUp := sync.OnceFunc(func() { p.hangUp(call, log) })
	peer, err := rtc.Dial(ctx, p.calls, func(ctx context.Context, offer string) (string, error) {
		var err error
		call, err = p.post(ctx, offer, setup, log)
		return call.answer, err
	})
	if err != nil {
		hangUp()
		return nil, p.nameDefault(err)
	}
	link := newRTCLink(peer, hangUp)
	err = peer.Handshake(ctx, func() error {
		// The channel may open without a greeting, but even an update that changes nothing is answered.
		if err := link.send(clientEvent{Type: "session.update", Session: map[string]string{"type": "realtime"}}); err != nil {
			return err
		}
		_, err := await(link, log, "session.created", "session.updated")
		return err
	})
	if err != nil {
		link.close()
		return nil, p.nameDefault(err)
	}
	return startRTC(link, newConn(link, p.provider, setup, transport.DeadlinesOf(ctx), log)), nil
}

// postedCall is the server's answer to an offer, and what it takes to end that call.
type postedCall struct {
	answer, location string
	header           http.Header
}

func (p *rtcProvider) post(ctx context.Context, offer string, setup providers.Setup, log *transport.Log) (postedCall, error) {
	config := gaSession(p.settings(setup))
	config.Model = p.model
	config.Audio.Input.Format, config.Audio.Output.Format = pcmFormat{}, pcmFormat{} // the SDP settles them
	session, err := json.Marshal(config)
	if err != nil {
		return postedCall{}, err
	}
	header, body, contentType := p.header(), []byte(offer), "application/sdp"
	if p.vendor.callsNeedToken {
		header, err = p.token(ctx, session, log)
	} else {
		body, contentType, err = form(offer, session)
	}
	if err != nil {
		return postedCall{}, err
	}
	answer, answered, err := transport.Post(ctx, transport.Target{URL: p.calls, Header: withType(header, contentType), Log: log}, body)
	return postedCall{string(answer), answered.Get("Location"), header}, err
}

func withType(header http.Header, contentType string) http.Header {
	header = header.Clone()
	header.Set("Content-Type", contentType)
	return header
}

// token trades the key and the session's settings for a short-lived token, and returns the header that carries it.
func (p *rtcProvider) token(ctx context.Context, session []byte, log *transport.Log) (http.Header, error) {
	target := transport.Target{URL: p.calls.JoinPath("../client_secrets"), Header: withType(p.header(), "application/json"), Log: log}
	answer, _, err := transport.Post(ctx, target, fmt.Appendf(nil, `{"session":%s}`, session))
	if err != nil {
		return nil, err
	}
	var secret struct {
		Value string `json:"value"`
	}
	if json.Unmarshal(answer, &secret) != nil || secret.Value == "" {
		return nil, transport.Malformed()
	}
	log.Hide(secret.Value)
	return http.Header{"Authorization": {"Bearer " + secret.Value}}, nil
}

// form is the body that creates a call with the key. Its parts have types, and no file names.
func form(offer string, session []byte) (body []byte, contentType string, err error) {
	var buffer bytes.Buffer
	form := multipart.NewWriter(&buffer)
	for _, field := range []struct{ name, kind, text string }{{"sdp", "application/sdp", offer}, {"session", "application/json", string(session)}} {
		// Writing to a buffer cannot fail.
		part, _ := form.CreatePart(textproto.MIMEHeader{"Content-Disposition": {fmt.Sprintf("form-data; name=%q", field.name)}, "Content-Type": {field.kind}})
		_, _ = part.Write([]byte(field.text))
	}
	err = form.Close()
	return buffer.Bytes(), form.FormDataContentType(), err
}

// hangUp ends the call that a Location header named, in case the server never sees the connection close.
// Only the id is taken from it, so the key goes nowhere but to the binding's endpoint.
func (p *rtcProvider) hangUp(call postedCall, log *transport.Log) {
	id, _, _ := strings.Cut(path.Base(call.location), "?")
	if !regexp.MustCompile(`^[\w-]{1,256}$`).MatchString(id) {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), hangUpWait)
	defer cancel()
	_, _, _ = transport.Post(ctx, transport.Target{URL: p.calls.JoinPath(id, "hangup"), Header: call.header, Log: log}, nil) // a refusal is logged
}
