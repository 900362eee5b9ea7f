package jsonedit_test

import (
	"bytes"
	"testing"

	"earshot/agents/setup/internal/jsonedit"
	"earshot/test/testkit/must"
)

const ours = "added by the test"

func parse(t *testing.T, text []byte) jsonedit.Document {
	t.Helper()
	document, err := jsonedit.Parse(text)
	if err != nil {
		t.Fatalf("%v in %q", err, text)
	}
	return document
}

func find(n *jsonedit.Node) (last *jsonedit.Node) {
	for _, child := range n.Children() {
		if child.Text() == ours {
			last = child
		} else if below := find(child); below != nil {
			last = below
		}
	}
	return last
}

func TestAppendKeepsTheLayout(t *testing.T) {
	for _, c := range []struct{ name, before, after string }{
		{"tabs", "{\n\t\"x\": 1\n}\n", "{\n\t\"x\": 1,\n\t\"a\": [\n\t\t7\n\t]\n}\n"},
		{"CRLF and BOM", "\ufeff{\r\n    \"a\": [\r\n        1\r\n    ]\r\n}", "\ufeff{\r\n    \"a\": [\r\n        1,\r\n        7\r\n    ]\r\n}"},
		{"a comment stays on its line", "{\n  \"x\": 1 // one\n}", "{\n  \"x\": 1, // one\n  \"a\": [\n    7\n  ]\n}"},
		{"trailing commas", "{\n  \"a\": [\n    1,\n  ],\n}", "{\n  \"a\": [\n    1,\n    7,\n  ],\n}"},
		{"one line", `{"x":1}`, `{"x":1,"a":[7]}`},
		{"the last of two names", `{"a":[1],"a":[2]}`, `{"a":[1],"a":[2,7]}`},
	} {
		t.Run(c.name, func(t *testing.T) {
			got, err := parse(t, []byte(c.before)).Append([]string{"a"}, 7)
			must.Equal(t, err, nil)
			must.Equal(t, string(got), c.after)
		})
	}
}

func TestRemoveAfterTheUsersOwnEdits(t *testing.T) {
	const it = `"` + ours + `"`
	for before, after := range map[string]string{
		`{"a":[` + it + `,1]}`:                     `{"a":[1]}`,
		`{"a":[` + it + `],"x":1}`:                 `{"x":1}`,
		"{\"a\":[ // mine\n" + it + "]}":           "{\"a\":[ // mine\n]}",
		"{\"a\":[1, // mine\n" + it + ", 2]}":      "{\"a\":[1, // mine\n 2]}",
		"// mine\n{\"a\":[" + it + "]}\n":          "// mine\n{}\n",
		"{\"a\":[1 /* x */ , " + it + " /* y */]}": "{\"a\":[1 /* x */  /* y */]}",
		"{\"a\":[" + it + " /* y */, 1]}":          "{\"a\":[ /* y */ 1]}",
	} {
		document := parse(t, []byte(before))
		must.Equal(t, string(document.Remove(find(document.Root()))), after)
	}
}

func TestAFileThatWasMadeGoesAgain(t *testing.T) {
	made, _ := parse(t, nil).Append([]string{"a", "b"}, ours)
	document := parse(t, made)
	must.Equal(t, document.Remove(find(document.Root())), nil)
}

// FuzzRoundTrip checks that whatever can be added to can be given back byte for byte.
func FuzzRoundTrip(f *testing.F) {
	for _, seed := range []string{
		"", " \n", "// only this", "/* c */\n", "\ufeff", "{}", "{ }\n", "{\n}", "{\r\n}\r\n", "{ // c\n}", "{\n  // c\n  }", `{"a":{}}`,
		`{"a":{"b":[]}}`, "{\"a\":{\"b\":[ ],\"c\":[1]} \n}", "{\"x\":1, \n}", "{\"x\":\"//\"}", "{\"x\":1 // c \r\n}", `{"a":[]}`, `[]`, "{\"x\":1}//",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, original []byte) {
		document, err := jsonedit.Parse(original)
		if err != nil || original == nil || find(document.Root()) != nil {
			return
		}
		text := original
		for _, path := range [][]string{{"a", "b"}, {"a", "c"}, {"a", "b"}} {
			if text, err = parse(t, text).Append(path, ours); err != nil {
				return
			}
			list := parse(t, text).Root().Get(path[0]).Get(path[1]).Children()
			must.Equal(t, list[len(list)-1].Text(), ours)
		}
		for range 3 {
			document := parse(t, text)
			text = document.Remove(find(document.Root()))
		}
		if text == nil || !bytes.Equal(text, original) {
			t.Fatalf("%q came back as %q", original, text)
		}
	})
}
