package transport

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"

	"earshot/internal/notices"
)

var errHungUp = notices.LiveNetwork.Wrap(net.ErrClosed)

// Refusal is the Cause of an error made from an HTTP status or a WebSocket close frame.
// An adapter that can tell more from the words finds it with errors.AsType.
type Refusal struct {
	Status int    // an HTTP status, or a close code (1000 and up)
	Words  string // without credentials, but they may quote the user
}

func (r *Refusal) Error() string { return fmt.Sprintf("status %d", r.Status) }

// StatusCode is the code for an HTTP status that is not the one hoped for.
func StatusCode(status int) notices.Code {
	switch {
	case status == http.StatusUnauthorized:
		return notices.LiveAuthRequired
	case status == http.StatusForbidden:
		return notices.LiveAccessDenied
	case status == http.StatusTooManyRequests, status == http.StatusPaymentRequired:
		return notices.LiveRateLimited
	case status == http.StatusProxyAuthRequired:
		return notices.LiveProxyUnusable
	case status == http.StatusRequestTimeout, status >= 500:
		return notices.LiveNetwork
	case status >= 300 && status < 400:
		return notices.LiveEndpointInvalid
	default:
		return notices.LiveProtocolUnsupported
	}
}

// Malformed is the error for a message that cannot be understood. It takes no cause, because
// a decoder's error may quote the message.
func Malformed() error {
	return notices.LiveProtocolUnsupported.Errorf("the server sent a malformed message")
}

// Oversized is the error for a message, or a part of one, beyond its bound.
func Oversized() error {
	return notices.LiveProtocolUnsupported.Errorf("the server sent an oversized message")
}

func refused(response *http.Response, log *Log) error {
	body, _ := io.ReadAll(io.LimitReader(response.Body, 4<<10))
	log.Words(fmt.Sprintf("provider answered HTTP %d", response.StatusCode), string(body))
	code := Sharpen(StatusCode(response.StatusCode), string(body))
	refusal := &Refusal{Status: response.StatusCode, Words: log.Redact(string(body))}
	if code == notices.LiveEndpointInvalid {
		return code.Causef(refusal, "HTTP %d, and redirects are not followed", response.StatusCode)
	}
	return code.Causef(refusal, "HTTP %d", response.StatusCode)
}

// unreachable explains a connection that failed before any HTTP status came.
func unreachable(ctx context.Context, err error, log *Log) error {
	if coded, ok := errors.AsType[*notices.Error](err); ok {
		return coded
	}
	if ctx.Err() != nil {
		return GaveUp(ctx)
	}
	cause := errors.New(log.Redact(err.Error()))
	log.write("provider is unreachable", cause.Error())
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return notices.LiveNetwork.Causef(cause, "the server's certificate is not trusted")
	} else if _, ok := errors.AsType[tls.RecordHeaderError](err); ok {
		return notices.LiveEndpointInvalid.Causef(cause, "the server does not speak TLS")
	} else if _, ok := errors.AsType[*net.DNSError](err); ok {
		return notices.LiveNetwork.Causef(cause, "the server's name was not found")
	}
	return notices.LiveNetwork.Wrap(cause)
}

// GaveUp is the failure of a handshake whose context has ended.
func GaveUp(ctx context.Context) error {
	return notices.LiveNetwork.Causef(ctx.Err(), "the server did not answer in time")
}
