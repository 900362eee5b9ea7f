package piper

import (
	"context"
	"os/exec"
	"strings"

	"golang.org/x/text/unicode/norm"

	"earshot/internal/lazy"
	"earshot/internal/notices"
)

// Phonemiser is the program that pronounces words. It is under the GPL, so it is run and never linked.
const Phonemiser = "espeak-ng"

var (
	clauseEnd = lazy.Regexp(`([,;:.!?])["')]*(\s|$)`)
	// languageSwitch is how espeak-ng marks a word that it reads by another language's rules.
	languageSwitch = lazy.Regexp(`\([a-z-]+\)`)
)

// phonemes returns a sentence in the phonetic alphabet, with its punctuation.
func phonemes(ctx context.Context, espeakVoice, sentence string) (string, error) {
	cmd := exec.CommandContext(ctx, Phonemiser, "-q", "--ipa", "-b", "1", "-v", espeakVoice, "--stdin")
	cmd.Stdin = strings.NewReader(sentence + "\n")
	out, err := cmd.Output()
	if err != nil {
		return "", notices.VoiceFailed.Errorf("%s: %v", Phonemiser, err)
	}
	return norm.NFD.String(punctuate(languageSwitch().ReplaceAllString(string(out), ""), sentence)), nil
}

// punctuate puts back the marks that give a sentence its pauses and its tune: espeak-ng writes a bare line for each clause.
func punctuate(lines, sentence string) string {
	var clauses []string
	for line := range strings.Lines(lines) {
		if clause := strings.TrimSpace(line); clause != "" {
			clauses = append(clauses, clause)
		}
	}
	marks := clauseEnd().FindAllStringSubmatch(sentence, -1)
	for i := range clauses {
		switch {
		case len(marks) == len(clauses):
			clauses[i] += marks[i][1]
		case i < len(clauses)-1:
			clauses[i] += ","
		case strings.HasSuffix(sentence, "?"):
			clauses[i] += "?"
		default:
			clauses[i] += "."
		}
	}
	return strings.Join(clauses, " ")
}
