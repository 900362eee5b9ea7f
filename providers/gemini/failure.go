package gemini

import (
	"errors"
	"regexp"

	"github.com/gorilla/websocket"

	"earshot/internal/lazy"
	"earshot/internal/notices"
	"earshot/providers/internal/transport"
)

// Gemini's errors are close frames, and one close code covers many causes, so the reason decides.
var reasons = []struct {
	words func() *regexp.Regexp
	code  notices.Code
}{
	{lazy.Regexp(`(?i)quota|resource.?(has been )?exhausted|rate.?limit|billing|credits`), notices.LiveRateLimited},
	{lazy.Regexp(`(?i)api.?key|unauthenticated|unregistered caller`), notices.LiveAuthRequired},
	{lazy.Regexp(`(?i)location is not supported|region|permission.?denied|denied access|are blocked`), notices.LiveAccessDenied},
	{lazy.Regexp(`(?i)goaway|session durat|context window|token count exceeds`), notices.LiveSessionExpired},
}

// classify sharpens the code of a refusal.
func classify(err error) error {
	refusal, ok := errors.AsType[*transport.Refusal](err)
	if !ok {
		return err
	}
	for _, reason := range reasons {
		if reason.words().MatchString(refusal.Words) {
			return reason.code.Causef(refusal, "%v", notices.AsError(err).Reason())
		}
	}
	return err
}

// refusedSetup reports whether the server closed the connection over something in the setup message.
func refusedSetup(err error) bool {
	refusal, ok := errors.AsType[*transport.Refusal](err)
	return ok && notices.CodeOf(err) == notices.LiveProtocolUnsupported &&
		(refusal.Status == websocket.CloseInvalidFramePayloadData || refusal.Status == websocket.ClosePolicyViolation)
}
