// Package must has the few assertions that many tests share. Each stops the test.
package must

import (
	"reflect"
	"strings"
	"time"

	"earshot/internal/notices"
)

// T is the part of testing.TB that assertions need.
type T interface {
	Helper()
	Fatalf(format string, args ...any)
}

// Equal compares deeply.
func Equal[V any](t T, got, want V) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("got %#v, want %#v", got, want)
	}
}

// Code checks an error's code; "" stands for no error.
func Code(t T, err error, want notices.Code) {
	t.Helper()
	if notices.CodeOf(err) != want {
		t.Fatalf("got error %v, want code %q", err, want)
	}
}

// Contain checks that text has a part.
func Contain(t T, text, part string) {
	t.Helper()
	if !strings.Contains(text, part) {
		t.Fatalf("%q does not contain %q", text, part)
	}
}

// Near compares lengths of audio or of fake time.
func Near(t T, got, want, tolerance time.Duration) {
	t.Helper()
	if (got - want).Abs() > tolerance {
		t.Fatalf("got %v, want %v ± %v", got, want, tolerance)
	}
}
