package transport

import (
	"log/slog"
	"strings"
	"testing"
	"unicode/utf8"

	"earshot/test/testkit/must"
)

func TestRedact(t *testing.T) {
	log := NewLog("test", "", "hunter2")
	for words, want := range map[string]string{
		"no such model: gpt-realtime-9":        "no such model: gpt-realtime-9",
		"hunter2 was refused":                  "[redacted] was refused",
		"Incorrect API key sk-proj-ab***yz":    "Incorrect API key [redacted]",
		"sent Bearer abc.def":                  "sent [redacted]",
		"GET /live?key=abc":                    "GET /live?[redacted]",
		"a=ice-pwd:abc":                        "a=ice-[redacted]",
		"audio " + strings.Repeat("AAB+", 100): "audio [redacted]",
	} {
		must.Equal(t, log.Redact(words), want)
	}
	if long := log.Redact(strings.Repeat("错", maxLoggedBytes)); len(long) > maxLoggedBytes || !utf8.ValidString(long) {
		t.Errorf("%d bytes: %q", len(long), long)
	}
}

func TestTheRawLogKeepsTheWordsAndStillHidesKeys(t *testing.T) {
	var written strings.Builder
	defer slog.SetDefault(slog.Default())
	slog.SetDefault(slog.New(slog.NewTextHandler(&written, nil)))
	for value, want := range map[string]string{"": `"[redacted] and [redacted …"`, "1": `"[redacted] and [redacted] upset Marzipanda"`} {
		t.Setenv(rawVariable, value)
		NewLog("test", "hunter2").Words("refused", "hunter2 and sk-abc upset Marzipanda")
		must.Contain(t, written.String(), want)
	}
}

func TestACallCannotFloodTheLog(t *testing.T) {
	var written strings.Builder
	defer slog.SetDefault(slog.Default())
	slog.SetDefault(slog.New(slog.NewTextHandler(&written, nil)))
	log := NewLog("test", "hunter2")
	for range 2 * maxLoggedLines {
		log.Words("refused", "no\nhunter2")
	}
	must.Equal(t, strings.Count(written.String(), "\n"), maxLoggedLines)
	must.Contain(t, written.String(), `words="no\n[redacted]"`)
}
