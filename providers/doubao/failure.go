package doubao

import (
	"encoding/json"
	"regexp"
	"strings"

	"earshot/internal/lazy"
	"earshot/internal/notices"
	"earshot/providers/internal/transport"
)

// serverError is the body of an error event. None is known to be harmless.
type serverError struct {
	Code    json.RawMessage `json:"code"` // a number or a string
	Message string          `json:"message"`
}

func (*serverError) Error() string { return "the server sent an error event" }

// One code covers many causes, so these match the code and the message together. The first match wins.
var reasons = []struct {
	words func() *regexp.Regexp
	code  notices.Code
}{
	{lazy.Regexp(`(?i)quota|rate.?limit|too many requests|balance|arrear`), notices.LiveRateLimited},
	{lazy.Regexp(`(?i)api.?key|unauthori[sz]ed|authenticat`), notices.LiveAuthRequired},
	{lazy.Regexp(`(?i)permission|access denied|not granted`), notices.LiveAccessDenied},
	{lazy.Regexp(`^4`), notices.LiveProtocolUnsupported},
}

// explain turns an error event into the end of the call.
func explain(event []byte, log *transport.Log) error {
	var body struct {
		Nested *serverError `json:"error"`
		serverError
	}
	_ = json.Unmarshal(event, &body) // whatever fits is enough
	cause := &body.serverError
	if body.Nested != nil {
		cause = body.Nested
	}
	words := strings.Trim(string(cause.Code), `"`) + " " + cause.Message
	log.Words("provider reported an error", words)
	for _, reason := range reasons {
		if reason.words().MatchString(words) {
			return transport.Sharpen(reason.code, words).Wrap(cause)
		}
	}
	return notices.LiveNetwork.Wrap(cause)
}
