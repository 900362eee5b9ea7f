package openai

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"earshot/internal/notices"
	"earshot/providers/internal/transport"
)

// serverError is a provider's own account of a failure, for the log only.
type serverError struct {
	Type    string          `json:"type"`
	Code    json.RawMessage `json:"code"` // a string, a number or null
	Message string          `json:"message"`
	EventID string          `json:"event_id"`
}

func (e serverError) String() string { return fmt.Sprintf("%s %s: %s", e.Type, e.Code, e.Message) }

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
	{notices.LiveRateLimited, []string{"insufficient_quota", "billing_hard_limit_reached", "rate_limit_exceeded", "rate_limit_error", "session_limit_reached", "Throttling"}},
	{notices.LiveSessionExpired, []string{"session_expired"}},
	{notices.LiveProtocolUnsupported, []string{"beta_api_shape_disabled", "model_not_found", "invalid_model", "model_load_error", "DeploymentNotFound"}},
}

// fatal returns the coded error that ends the call, or nil if it can go on.
func (e serverError) fatal() error {
	for _, class := range fatalErrors {
		for _, name := range class.names {
			if e.is(name) {
				return class.code.Err()
			}
		}
	}
	return nil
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
