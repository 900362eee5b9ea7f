package transport

import (
	"earshot/internal/lazy"
	"earshot/internal/notices"
)

// Services have no common code for a model that is unknown or retired, so their words decide.
var (
	refusedModel = lazy.Regexp(`(?i)model_not_found|invalid_model\b|DeploymentNotFound|(unknown|invalid|unsupported) model\b|` +
		`\bmodels?\b.{0,100}\b(not found|not exist|deprecated|retired|shut down|no longer (available|supported|served))`)
	aboutRecogniser = lazy.Regexp(`(?i)transcri|whisper`)
)

// RefusesModel reports whether a provider's words say that it does not have a model.
func RefusesModel(words string) bool { return refusedModel().MatchString(words) }

// ModelRefusal is the code for such words, by which of a call's models they speak of.
func ModelRefusal(words string) notices.Code {
	if aboutRecogniser().MatchString(words) {
		return notices.LiveRecogniserRefused
	}
	return notices.LiveModelRefused
}

// Sharpen replaces the code for a request that was refused, if the provider's words blame the model.
func Sharpen(code notices.Code, words string) notices.Code {
	if code == notices.LiveProtocolUnsupported && RefusesModel(words) {
		return ModelRefusal(words)
	}
	return code
}

// NameDefault adds a refused model's name to err if it is Earshot's default.
// A name of the user's is never repeated, because a key may have been pasted in its place.
func NameDefault(err error, model, byDefault string) error {
	code := notices.CodeOf(err)
	if code != notices.LiveModelRefused && code != notices.LiveRecogniserRefused || model != byDefault || model == "" {
		return err
	}
	return code.Causef(notices.AsError(err).Cause, "%s, which is Earshot's default", model)
}
