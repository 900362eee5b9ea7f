package view

import (
	"errors"
	"fmt"
	"maps"
	"slices"
)

// Code names a failure or an outcome. Scripts match on it, so a code is never renamed.
type Code string

var sentences = map[Code]string{}

// define ties a code to its sentence, so that no code can lack one.
func define(code Code, sentence string) Code {
	if _, taken := sentences[code]; taken {
		panic("view: code defined twice: " + string(code))
	}
	sentences[code] = sentence
	return code
}

// Codes lists every code in alphabetical order.
func Codes() []Code { return slices.Sorted(maps.Keys(sentences)) }

// Sentence says what happened and names the next step, in the current language.
func (c Code) Sentence() string { return T(c.English()) }

// English is the sentence for readers other than the user: a log or a model.
func (c Code) English() string { return sentences[c] }

// Err returns the code as an error.
func (c Code) Err() error { return &Error{Code: c} }

// Errorf adds a detail that is shown to the user. It must hold no key, transcript, draft or provider's words.
func (c Code) Errorf(format string, args ...any) error { return c.Causef(nil, format, args...) }

// Causef is Errorf with a cause, which is for the log only.
func (c Code) Causef(cause error, format string, args ...any) error {
	return &Error{Code: c, Detail: fmt.Sprintf(format, args...), Phrase: new(newPhrase(format, args)), Cause: cause}
}

// Wrap keeps cause for the log only. A cause that already has a code wins: only the first is reported.
func (c Code) Wrap(cause error) error {
	if coded, ok := errors.AsType[*Error](cause); ok {
		return coded
	}
	return &Error{Code: c, Cause: cause}
}

// Error is a failure that can be shown as it is.
type Error struct {
	Code   Code   `json:"code"`
	Detail string `json:"detail,omitempty"` // in English
	// Phrase is Detail ready for translation, if it is our own wording.
	Phrase *Phrase `json:"phrase,omitempty"`
	Cause  error   `json:"-"`
}

// Reason returns the detail as an argument for Tf or for another detail, which translate it.
func (e *Error) Reason() error {
	if e.Phrase == nil {
		return Reasonf("%s", e.Detail)
	}
	return &reason{english: e.Detail, phrase: *e.Phrase}
}

// Text is the sentence with its detail, in the current language.
func (e *Error) Text() string {
	if e.Detail == "" {
		return e.Code.Sentence()
	}
	return Tf("%s (%v)", e.Code.Sentence(), e.Reason())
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
