package codex

import (
	"encoding/json"
	"errors"
	"net/http"
	"strings"

	"earshot/internal/view"
	"earshot/providers/internal/rtc"
	"earshot/providers/internal/wire"
)

var errSignInAgain = view.Reasonf("this binding uses the Codex sign-in: use Codex once, or run `codex login`")

// fatalErrors are the errors, by code, type or status, after which a call is of no use. The others leave it open.
var fatalErrors = map[string]view.Code{
	"401": view.LiveAuthRequired, "invalid_token": view.LiveAuthRequired, "token_expired": view.LiveAuthRequired, "authentication_error": view.LiveAuthRequired,
	"403": view.LiveAccessDenied, "account_deactivated": view.LiveAccessDenied,
	"429": view.LiveRateLimited, "rate_limit_exceeded": view.LiveRateLimited, "usage_limit_reached": view.LiveRateLimited, "insufficient_quota": view.LiveRateLimited,
	"session_expired": view.LiveSessionExpired,
}

// read returns the next event. One that ends the session is returned as an error.
func read(peer *rtc.Peer, log *wire.Log) (serverEvent, error) {
	message, err := peer.Read()
	if err != nil {
		return serverEvent{}, err
	}
	event, err := parse(message)
	switch event.Type {
	case failure:
		log.Words("provider reported an error", string(message))
		// The names have been seen both in the error and beside it.
		for _, object := range [][]byte{event.Error, message} {
			if err := fatal(object); err != nil {
				return event, err
			}
		}
	case sessionClosed:
		log.Words("provider ended the session", event.Reason)
		if err = view.LiveNetwork.Errorf("the server ended the session"); strings.Contains(event.Reason, "expired") {
			err = view.LiveSessionExpired.Err()
		}
	}
	return event, err
}

func fatal(object []byte) error {
	var names struct{ Code, Type, Status json.RawMessage }
	_ = json.Unmarshal(object, &names) // a bare string names nothing
	for _, name := range []json.RawMessage{names.Code, names.Type, names.Status} {
		switch code := fatalErrors[strings.Trim(string(name), `"`)]; code {
		case "":
		case view.LiveAuthRequired:
			return code.Errorf("%v", errSignInAgain)
		default:
			return code.Err()
		}
	}
	return nil
}

// explainRefusal adds what an HTTP status means on this route.
func explainRefusal(err error) error {
	refusal, ok := errors.AsType[*wire.Refusal](err)
	if !ok {
		return err
	}
	failure := view.AsError(err)
	switch refusal.Status {
	case http.StatusUnauthorized:
		return failure.Code.Causef(failure.Cause, "%v", errSignInAgain)
	case http.StatusForbidden:
		return failure.Code.Causef(failure.Cause, "%v, which is also the answer to an unknown voice", failure.Reason())
	case http.StatusBadRequest:
		return failure.Code.Causef(failure.Cause, "%v, which is also the answer to an unknown model", failure.Reason())
	}
	return failure
}
