package store

import (
	"fmt"
	"strings"
	"testing"

	"earshot/internal/notices"
	"earshot/internal/protocol"
)

func TestSettingsAtTheirLimits(t *testing.T) {
	terms := func(count, length int) string {
		var list []string
		for i := range count {
			list = append(list, fmt.Sprintf("%03d", i)+strings.Repeat("词", length-3))
		}
		return strings.Join(list, ", ")
	}
	nearlyFull := terms(78, maxItemLength) + ", "
	nearlyFull += strings.Repeat("x", maxValueLength-len([]rune(nearlyFull)))
	for _, c := range []struct{ key, most, beyond string }{
		{"notes.model", strings.Repeat("词", maxLineLength), strings.Repeat("x", maxLineLength+1)},
		{"vocabulary", terms(maxItems, 4), terms(maxItems+1, 4)},
		{"vocabulary", terms(1, maxItemLength), terms(1, maxItemLength+1)},
		{"vocabulary", nearlyFull, nearlyFull + "x"},
	} {
		_, err := Defaults().With(c.key, c.most)
		must(t, err)
		_, err = Defaults().With(c.key, c.beyond)
		wantCode(t, err, notices.SettingInvalid, "at most")
	}
}

func TestABindingsNameAtItsLimit(t *testing.T) {
	s := openNew(t)
	must(t, s.PutBinding(protocol.Binding{Name: strings.Repeat("名", maxNameLength), Provider: "gemini"}))
	wantCode(t, s.PutBinding(protocol.Binding{Name: strings.Repeat("x", maxNameLength+1), Provider: "gemini"}), notices.BindingInvalid, "1 to")
}
