package control

import (
	"encoding/json"
	"testing"

	"earshot/internal/notices"
)

var requestLines = map[string]bool{
	`{"op":"status"}` + "\r\n":                             true,
	`{"op":"binding.add","id":"a","binding":{"key":"k"}}`:  true,
	`{"op":"answer","labels":["是","b"],"text":"\u0000\n"}`: true,
	`{"watch":true}`:                    true,
	`{"stream":"acp"}`:                  true,
	``:                                  false,
	`null`:                              false,
	`[]`:                                false,
	`{"op":"quit","watch":true}`:        false,
	`{"op":"draft.send","revison":3}`:   false,
	`{"op":"draft.send","revision":-1}`: false,
	`{"op":"status"}{"op":"quit"}`:      false,
}

func TestParseRequest(t *testing.T) {
	for line, valid := range requestLines {
		if _, err := parseRequest([]byte(line)); (err == nil) != valid {
			t.Errorf("%q: got %v", line, err)
		}
	}
}

func FuzzParseRequest(f *testing.F) {
	for line := range requestLines {
		f.Add([]byte(line))
	}
	f.Fuzz(func(t *testing.T, line []byte) {
		req, err := parseRequest(line)
		if err != nil {
			if notices.CodeOf(err) != notices.RequestInvalid {
				t.Fatalf("got %v", err)
			}
			return
		}
		first, _ := json.Marshal(req)
		again, err := parseRequest(first)
		if second, _ := json.Marshal(again); err != nil || string(first) != string(second) {
			t.Fatalf("%s came back as %s, %v", first, second, err)
		}
	})
}
