package store

import (
	"strings"

	"earshot/internal/i18n"
	"earshot/internal/notices"
)

const maxTypos = 2

// unknown is the error for a name that is not among known. It suggests the near ones, and never
// repeats the name, which may be a key pasted in the wrong place.
func unknown(code notices.Code, name string, known []string) error {
	if len(name) < 3 || len(name) > maxLineLength {
		return code.Err()
	}
	var near []string
	for _, candidate := range known {
		if strings.Contains(candidate, name) || editDistance(name, candidate) <= maxTypos {
			near = append(near, candidate)
		}
	}
	if near == nil {
		return code.Err()
	}
	return code.Errorf("did you mean %s?", either(near))
}

// either joins one or more choices with "or".
func either(choices []string) error {
	if len(choices) == 1 {
		return i18n.Reasonf("%s", choices[0])
	}
	return i18n.Reasonf("%s or %s", choices[0], either(choices[1:]))
}

func editDistance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0]++
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
