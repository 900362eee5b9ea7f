package notices

import (
	"fmt"
	"strings"

	"earshot/internal/i18n"
)

// Notice is something to tell the user, good or bad.
type Notice struct {
	Code   Code   `json:"code"`
	Detail string `json:"detail,omitempty"` // in English
	// Phrase is Detail ready for translation, if it is our own wording.
	Phrase *i18n.Phrase `json:"phrase,omitempty"`
	// Cause is for the log only.
	Cause error `json:"-"`
}

// None is nothing to tell.
var None Notice

// Notice returns the code with no detail.
func (c Code) Notice() Notice { return Notice{Code: c} }

// Noticef adds a detail that is shown to the user.
func (c Code) Noticef(format string, args ...any) Notice {
	return Notice{Code: c, Detail: fmt.Sprintf(format, args...), Phrase: new(i18n.NewPhrase(format, args))}
}

// Unless returns the code's notice, or that of err if there is one.
func (c Code) Unless(err error) Notice {
	if err != nil {
		return Of(err)
	}
	return c.Notice()
}

// Of returns the notice that tells of a failure, or None for nil.
func Of(err error) Notice {
	if err == nil {
		return None
	}
	return Notice(*AsError(err))
}

// Exists is false for None.
func (n Notice) Exists() bool { return n.Code != "" }

// Failed reports whether it tells of a failure.
func (n Notice) Failed() bool { return n.Code.Tone() == ToneError }

// Err is nil unless it tells of a failure.
func (n Notice) Err() error {
	if !n.Failed() {
		return nil
	}
	return new(Error(n))
}

// Reason returns the detail as an argument for i18n.Tf or for another detail, which translate it.
func (n Notice) Reason() error {
	if n.Phrase == nil {
		return i18n.Reasonf("%s", n.Detail)
	}
	return n.Phrase.Reason(n.Detail)
}

// Text is the sentence with its detail, in the current language.
func (n Notice) Text() string {
	if n.Detail == "" || n.Failed() {
		return new(Error(n)).Text()
	}
	if strings.HasPrefix(n.Detail, n.Code.Sentence()) { // an agent's reply often begins with "Done."
		return n.Detail
	}
	return i18n.Tf("%s %v", n.Code.Sentence(), n.Reason())
}
