package transport

import (
	"log/slog"
	"regexp"
	"strings"
	"sync/atomic"

	"earshot/internal/bounded"
)

const (
	maxLoggedBytes = 400
	maxLoggedLines = 50 // for each call
	redacted       = "[redacted]"
)

// secretShapes matches labelled credentials, well-known key prefixes, and any long unbroken token.
var secretShapes = regexp.MustCompile(`(?i)\bbearer\s+\S+|(key|token|secret|password|pwd)"?\s*[=:]\s*\S+|\b(sk-|xai-|ek_|AIza|eyJ)[\w.*-]+|[a-z0-9+/]{32,}`)

// Log is the only place where a provider's own words may go.
type Log struct {
	provider string
	secrets  []string
	lines    atomic.Int32
}

// NewLog returns one call's log, which hides secrets and anything else that looks like one.
func NewLog(provider string, secrets ...string) *Log {
	return &Log{provider: provider, secrets: secrets}
}

// Words records the gist of what the provider said about an error. what is our own description of the occasion.
func (l *Log) Words(what, words string) { l.write(what, stockOnly(l.Redact(words))) }

func (l *Log) write(what, words string) {
	if l.lines.Add(1) <= maxLoggedLines {
		slog.Warn(what, "provider", l.provider, "words", words)
	}
}

// Redact removes credentials from text and shortens it.
func (l *Log) Redact(text string) string {
	for _, secret := range l.secrets {
		if secret != "" {
			text = strings.ReplaceAll(text, secret, redacted)
		}
	}
	text = secretShapes.ReplaceAllString(bounded.Prefix(text, 16*maxLoggedBytes), redacted)
	return bounded.Prefix(text, maxLoggedBytes)
}
