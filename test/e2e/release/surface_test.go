package release_test

import (
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/store"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
)

// surfaceFile lists what has been released, an entry on each line. -release adds to it, and nothing takes from it.
const surfaceFile = "testdata/surface.txt"

func TestNothingThatWasReleasedHasGone(t *testing.T) {
	t.Parallel()
	offered := slices.Concat(commands(program.Fresh(t), nil), declarations(t),
		fields("json snapshot", reflect.TypeFor[protocol.Snapshot]()), fields("json command", reflect.TypeFor[protocol.Command]()),
		fields("json setting", reflect.TypeFor[protocol.Setting]()), fields("json error", reflect.TypeFor[notices.Error]()))
	for _, code := range notices.Codes() {
		offered = append(offered, "code "+string(code))
	}
	text, _ := os.ReadFile(surfaceFile)
	released := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' })
	for _, entry := range released {
		if !slices.Contains(offered, entry) {
			t.Errorf("gone: %s", entry)
		}
	}
	if *newRelease != "" {
		released = slices.Compact(slices.Sorted(slices.Values(append(released, offered...))))
		must.Equal(t, os.WriteFile(surfaceFile, []byte(strings.Join(released, "\n")+"\n"), 0o644), nil)
	}
	must.Equal(t, len(released) > 0, true)
}

// commands follows the shells' completion from some words to every subcommand, flag and fixed value.
func commands(p *program.Program, words []string) (entries []string) {
	const deepest = 3 // as in: config set live
	offers := func(typed ...string) (offered []string) {
		for line := range strings.Lines(p.Run(slices.Concat([]string{"complete"}, words, typed)...)) {
			if word := strings.Fields(line)[0]; !strings.HasPrefix(word, ":") && word != "--help" {
				offered = append(offered, word)
			}
		}
		return offered
	}
	name := strings.Join(append([]string{"earshot"}, words...), " ")
	entries = []string{name}
	if len(words) == deepest {
		return entries
	}
	next := offers("")
	for _, flag := range offers("-") {
		entries = append(entries, name+" "+flag)
		if values := offers(flag, ""); !slices.Equal(values, next) { // a switch takes none
			for _, value := range values {
				entries = append(entries, name+" "+flag+"="+value)
			}
		}
	}
	for _, word := range next {
		if word != store.LocalBinding { // a binding's name is not part of the grammar
			entries = append(entries, commands(p, append(slices.Clip(words), word))...)
		}
	}
	return entries
}

// fields names each JSON field of a type by its path.
func fields(path string, of reflect.Type) (entries []string) {
	for of.Kind() == reflect.Pointer || of.Kind() == reflect.Slice {
		of = of.Elem()
	}
	if of.Kind() != reflect.Struct {
		return nil
	}
	for field := range of.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if name != "" && name != "-" && !strings.Contains(path+".", "."+name+".") { // a phrase holds phrases
			entries = append(append(entries, path+"."+name), fields(path+"."+name, field.Type)...)
		}
	}
	return entries
}
