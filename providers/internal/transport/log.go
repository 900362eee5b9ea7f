package transport

import (
	"log/slog"
	"os"
	"strings"
	"sync/atomic"

	"earshot/internal/bounded"
	"earshot/internal/lazy"
)

const (
	maxLoggedBytes = 400
	maxLoggedLines = 50 // for each call
	maxRawBytes    = 4 << 10
	// rawVariable, if it is 1, has errors logged in full for a bug report. They may then quote the user.
	rawVariable = "EARSHOT_RAW_ERRORS"
	redacted    = "[redacted]"
)

// secretShapes matches labelled credentials, well-known key prefixes, and any long unbroken token.
var secretShapes = lazy.Regexp(`(?i)\bbearer\s+\S+|(key|token|secret|password|pwd)"?\s*[=:]\s*\S+|\b(sk-|xai-|ek_|AIza|eyJ)[\w.*-]+|[a-z0-9+/]{32,}`)

// Log is the only place where a provider's own words may go.
type Log struct {
	provider string
	secrets  []string
	raw      bool
	lines    atomic.Int32
}

// NewLog returns one call's log, which hides secrets and anything else that looks like one.
func NewLog(provider string, secrets ...string) *Log {
	return &Log{provider: provider, secrets: secrets, raw: os.Getenv(rawVariable) == "1"}
}

// Hide adds a secret. It must be called before the log is shared between goroutines.
func (l *Log) Hide(secret string) { l.secrets = append(l.secrets, secret) }

// Words records the gist of what the provider said about an error. what is our own description of the occasion.
func (l *Log) Words(what, words string) {
	if l.raw {
		l.write(what, l.redact(words, maxRawBytes))
	} else {
		l.write(what, stockOnly(l.Redact(words)))
	}
}

func (l *Log) write(what, words string) {
	if l.lines.Add(1) <= maxLoggedLines {
		slog.Warn(what, "provider", l.provider, "words", words)
	}
}

// Redact removes credentials from text and shortens it.
func (l *Log) Redact(text string) string { return l.redact(text, maxLoggedBytes) }

func (l *Log) redact(text string, limit int) string {
	for _, secret := range l.secrets {
		if secret != "" {
			text = strings.ReplaceAll(text, secret, redacted)
		}
	}
	text = secretShapes().ReplaceAllString(bounded.Prefix(text, 16*limit), redacted)
	return bounded.Prefix(text, limit)
}
