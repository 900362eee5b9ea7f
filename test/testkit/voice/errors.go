package voice

import (
	"regexp"
	"strings"
)

var (
	word = regexp.MustCompile(`\p{Han}|[a-z0-9']+`)
	// spellings are two ways to write what sounds the same.
	spellings = strings.NewReplacer("mr.", "mister", "10", "ten", "4", "four", "5", "five", "7", "seven", "8", "eight")
)

// Words splits text into lower-case words and Chinese characters, without punctuation.
func Words(text string) []string {
	return word.FindAllString(spellings.Replace(strings.ToLower(text)), -1)
}

// WordErrors counts the words that heard substitutes, adds or leaves out.
func WordErrors(said, heard string) int {
	got := Words(heard)
	row := make([]int, len(got)+1)
	for j := range row {
		row[j] = j
	}
	for _, want := range Words(said) {
		diagonal := row[0]
		row[0]++
		for j := range got {
			if got[j] != want {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(got)]
}
