package notices

import (
	"errors"

	"earshot/internal/i18n"
)

// Error is a notice that a function returns because it failed.
type Error Notice

// Err returns the code as an error.
func (c Code) Err() error { return &Error{Code: c} }

// Errorf adds a detail that is shown to the user. It must hold no key, transcript, draft or provider's words.
func (c Code) Errorf(format string, args ...any) error { return c.Causef(nil, format, args...) }

// Causef is Errorf with a cause, which is for the log only.
func (c Code) Causef(cause error, format string, args ...any) error {
	failure := Error(c.Noticef(format, args...))
	failure.Cause = cause
	return &failure
}

// Wrap keeps cause for the log only. A cause that already has a code wins: only the first is reported.
func (c Code) Wrap(cause error) error {
	if coded, ok := errors.AsType[*Error](cause); ok {
		return coded
	}
	return &Error{Code: c, Cause: cause}
}

// Reason is Notice.Reason.
func (e *Error) Reason() error { return Notice(*e).Reason() }

// Text is the sentence with its detail, in the current language.
func (e *Error) Text() string {
	if e.Detail == "" {
		return e.Code.Sentence()
	}
	return i18n.Tf("%s (%v)", e.Code.Sentence(), e.Reason())
}

// English is Text for a log or a model.
func (e *Error) English() string {
	if e.Detail == "" {
		return e.Code.English()
	}
	return e.Code.English() + " (" + e.Detail + ")"
}

func (e *Error) Error() string { return string(e.Code) + ": " + e.English() }
func (e *Error) Unwrap() error { return e.Cause }

// AsError returns the coded error in err's chain, or err wrapped as Internal. It is nil for nil.
func AsError(err error) *Error {
	if err == nil {
		return nil
	}
	if coded, ok := errors.AsType[*Error](err); ok {
		return coded
	}
	return &Error{Code: Internal, Cause: err}
}

// CodeOf returns err's code, or "" for nil.
func CodeOf(err error) Code {
	if err == nil {
		return ""
	}
	return AsError(err).Code
}
