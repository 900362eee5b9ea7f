package voice

import (
	"regexp"
	"strconv"
	"strings"
)

var (
	word   = regexp.MustCompile(`\p{Han}|[a-z0-9']+`)
	number = regexp.MustCompile(`\d+`)
	// spellings are two ways to write what sounds the same.
	spellings = strings.NewReplacer("mr.", "mister", ":00", "", "_", " underscore ")

	units = strings.Fields("zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen")
	tens  = strings.Fields("zero ten twenty thirty forty fifty sixty seventy eighty ninety")
)

// Words splits text into lower-case words and Chinese characters, without punctuation. Numbers below 1,000 become words.
func Words(text string) []string {
	return word.FindAllString(number.ReplaceAllStringFunc(spellings.Replace(strings.ToLower(text)), func(digits string) string {
		n, err := strconv.Atoi(digits)
		if err != nil || n >= 1000 {
			return digits
		}
		return " " + spelt(n) + " "
	}), -1)
}

func spelt(n int) string {
	switch {
	case n < 20:
		return units[n]
	case n < 100:
		return strings.TrimSuffix(tens[n/10]+" "+units[n%10], " zero")
	}
	return strings.TrimSuffix(units[n/100]+" hundred "+spelt(n%100), " zero")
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
