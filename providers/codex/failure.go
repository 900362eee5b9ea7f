package codex

import (
	"encoding/json"
	"errors"
	"net/http"
	"strings"

	"earshot/internal/i18n"
	"earshot/internal/notices"
	"earshot/providers/internal/rtc"
	"earshot/providers/internal/transport"
)

var errSignInAgain = i18n.Reasonf("this binding uses the Codex sign-in: use Codex once, or run `codex login`")

// fatalErrors are the errors, by code, type or status, after which a call is of no use. The others leave it open.
var fatalErrors = map[string]notices.Code{
	"401": notices.LiveAuthRequired, "invalid_token": notices.LiveAuthRequired, "token_expired": notices.LiveAuthRequired, "authentication_error": notices.LiveAuthRequired,
	"403": notices.LiveAccessDenied, "account_deactivated": notices.LiveAccessDenied,
	"429": notices.LiveRateLimited, "rate_limit_exceeded": notices.LiveRateLimited, "usage_limit_reached": notices.LiveRateLimited, "insufficient_quota": notices.LiveRateLimited,
	"session_expired": notices.LiveSessionExpired,
}

// read returns the next event. One that ends the session is returned as an error.
func read(peer *rtc.Peer, log *transport.Log) (serverEvent, error) {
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
		if err = notices.LiveNetwork.Errorf("the server ended the session"); strings.Contains(event.Reason, "expired") {
			err = notices.LiveSessionExpired.Err()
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
		case notices.LiveAuthRequired:
			return code.Errorf("%v", errSignInAgain)
		default:
			return code.Err()
		}
	}
	return nil
}

// explainRefusal adds what an HTTP status means on this route.
func explainRefusal(err error) error {
	refusal, ok := errors.AsType[*transport.Refusal](err)
	if !ok {
		return err
	}
	failure := notices.AsError(err)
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
