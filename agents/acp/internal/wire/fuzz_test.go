package wire

import (
	"encoding/json"
	"slices"
	"testing"

	"earshot/test/testkit/must"
)

func FuzzAFormTakesItsOwnOptions(f *testing.F) {
	f.Add(`{"properties":{"a":{"title":"A?","oneOf":[{"const":1,"title":"S"},{"const":"L"}]},"b":{"type":"array","items":{"enum":["x","y"]}}},"required":["a"]}`)
	f.Add(`{"properties":{"a":{"enum":["x","x"]}}}`)
	f.Add(`{"properties":{"a":{"anyOf":[{}]}}}`)
	f.Fuzz(func(t *testing.T, schema string) {
		parsed := form("Which?", schema)
		var labels [][]string
		answerable := true
		for _, part := range parsed.Parts {
			first := part.Options[:min(1, len(part.Options))]
			// A label that two options share would pick both.
			labels, answerable = append(labels, first), answerable && len(first) == 1 && !slices.Contains(part.Options[1:], first[0])
		}
		result, err := parsed.Accept(labels)
		must.Equal(t, len(labels) > 0 && (err == nil) == answerable, true)
		must.Equal(t, json.Valid(Message{Result: result}.Line()), true)
	})
}
