package openai

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"earshot/internal/lazy"
	"earshot/internal/notices"
	"earshot/providers"
	"earshot/providers/internal/transport"
)

const (
	usualRateWait   = 5 * time.Second
	longestRateWait = 30 * time.Second
	rateMargin      = 250 * time.Millisecond
	maxRateWaits    = 3 // in a row
)

// serverError is a provider's own account of a failure, for the log only.
type serverError struct {
	Type    string          `json:"type"`
	Code    json.RawMessage `json:"code"` // a string, a number or null
	Message string          `json:"message"`
	Param   string          `json:"param"`
	EventID string          `json:"event_id"`
}

func (e serverError) String() string {
	return strings.TrimSpace(fmt.Sprintf("%s %s: %s %s", e.Type, e.Code, e.Message, e.Param))
}

// is reports whether the error has that name. Some servers put their code in the type.
func (e serverError) is(name string) bool {
	return strings.Trim(string(e.Code), `"`) == name || e.Type == name
}

// fatalErrors are the errors after which a call is of no use.
var fatalErrors = []struct {
	code  notices.Code
	names []string
}{
	{notices.LiveAuthRequired, []string{"invalid_api_key", "authentication_error", "InvalidApiKey"}},
	{notices.LiveAccessDenied, []string{"account_deactivated", "permission_error", "insufficient_permissions", "unsupported_country_region_territory", "AccessDenied"}},
	{notices.LiveRateLimited, []string{
		"insufficient_quota", "billing_hard_limit_reached", "billing_not_active", "credit_balance_exhausted", "usage_limit_exceeded",
		"project_spend_limit_exceeded", "organization_spend_limit_exceeded", "organization_usage_limit_exceeded",
		"rate_limit_exceeded", "rate_limit_error", "session_limit_reached", "Throttling",
	}},
	{notices.LiveSessionExpired, []string{"session_expired", "max_duration"}},
	{notices.LiveProtocolUnsupported, []string{"beta_api_shape_disabled", "model_load_error"}},
}

// fatal returns the coded error that ends the call, or nil if it can go on.
func (e serverError) fatal() error {
	for _, class := range fatalErrors {
		if slices.ContainsFunc(class.names, e.is) {
			return class.code.Err()
		}
	}
	switch {
	case strings.HasSuffix(e.Param, "transcription.model"):
		return notices.LiveRecogniserRefused.Err()
	case transport.RefusesModel(e.String()):
		return transport.ModelRefusal(e.Param + " " + e.Message).Err()
	}
	return nil
}

// passing reports whether the error is a limit on the rate of requests, which waiting cures, and not on the account.
func (e serverError) passing() bool { return e.is("rate_limit_exceeded") || e.is("rate_limit_error") }

var retryAfter = lazy.Regexp(`(?i)(?:try again in|retry after) ((?:[\d.]+ ?(?:ms|[smh]))+)`)

// waitOut holds our requests back until a passing rate limit is over. It is false for any other error,
// and for a limit that is too long or keeps coming back.
func (c *conn) waitOut(failure serverError) bool {
	pause := usualRateWait
	if named := retryAfter().FindStringSubmatch(failure.Message); named != nil {
		if length, err := time.ParseDuration(strings.ReplaceAll(named[1], " ", "")); err == nil {
			pause = length
		}
	}
	if !failure.passing() || pause > longestRateWait || c.rateWaits == maxRateWaits {
		return false
	}
	c.rateWaits++
	c.limited.Set(c, pause+rateMargin, func() {}) // its step asks for whatever is due
	c.Emit(providers.Warning{Notice: notices.LiveWaiting.Notice()})
	return true
}

// explainClose refines a close frame whose reason names an error, as in "invalid_request_error.invalid_api_key".
func explainClose(err error) error {
	if refusal, ok := errors.AsType[*transport.Refusal](err); ok {
		name := refusal.Words[strings.LastIndexByte(refusal.Words, '.')+1:]
		return cmp.Or(serverError{Type: name}.fatal(), err)
	}
	return err
}

func (c *conn) onError(event *serverEvent) error {
	failure := event.Error
	switch {
	case failure.is("response_cancel_not_active"):
		return nil
	case failure.is("input_audio_buffer_commit_empty"):
		c.commitRefused()
		return nil
	case failure.is("conversation_already_has_active_response"), failure.is("function_call_output_pending"):
		c.requestCollided()
		return nil
	}
	c.log.Words("provider reported an error", failure.String())
	switch {
	case c.waitOut(failure):
		if c.request != nil { // otherwise the limit refused something else, or its response reports it too
			c.requestCollided()
			c.dropRequest()
		}
		return nil
	case failure.is("transcription_failed"):
		// LocalAI names no item, and gives no reply either.
		if len(c.utterances) > 0 {
			c.giveUp(c.utterances[0])
		}
		c.dropRequest()
	case failure.is("inference_failed"), failure.is("prediction_failed"), failure.is("tts_error"):
		// LocalAI leaves the response open after these.
		if c.reply != nil && !c.reply.cut {
			return errModelFailed
		}
	case c.request != nil && failure.EventID != "" && failure.EventID == c.request.eventID:
		c.dropRequest()
	}
	return failure.fatal()
}

var errModelFailed = notices.LiveNetwork.Errorf("the provider's model failed to reply")
