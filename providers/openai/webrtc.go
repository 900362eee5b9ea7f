package openai

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"mime/multipart"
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
	if p.compat || p.vendor.layout != nil {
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
	var location string
	hangUp := sync.OnceFunc(func() { p.hangUp(location, log) })
	peer, err := rtc.Dial(ctx, p.calls, func(ctx context.Context, offer string) (string, error) {
		body, contentType, err := p.form(offer, setup)
		if err != nil {
			return "", err
		}
		header := p.header()
		header.Set("Content-Type", contentType)
		answer, answered, err := transport.Post(ctx, transport.Target{URL: p.calls, Header: header, Log: log}, body)
		location = answered.Get("Location")
		return string(answer), err
	})
	if err != nil {
		hangUp()
		return nil, err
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
		return nil, err
	}
	return startRTC(link, newConn(link, p.vendor, setup, transport.DeadlinesOf(ctx), log)), nil
}

// form is the body that creates a call. Its parts have types, and no file names.
func (p *rtcProvider) form(offer string, setup providers.Setup) (body []byte, contentType string, err error) {
	config := gaSession(settings{Setup: setup, voice: cmp.Or(p.voice, p.vendor.voice), transcriber: cmp.Or(p.transcriber, p.vendor.transcriber)})
	config.Model = p.model
	config.Audio.Input.Format, config.Audio.Output.Format = pcmFormat{}, pcmFormat{} // the SDP settles them
	session, err := json.Marshal(config)
	if err != nil {
		return nil, "", err
	}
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
func (p *rtcProvider) hangUp(location string, log *transport.Log) {
	id, _, _ := strings.Cut(path.Base(location), "?")
	if !regexp.MustCompile(`^[\w-]{1,256}$`).MatchString(id) {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), hangUpWait)
	defer cancel()
	_, _, _ = transport.Post(ctx, transport.Target{URL: p.calls.JoinPath(id, "hangup"), Header: p.header(), Log: log}, nil) // a refusal is logged
}
