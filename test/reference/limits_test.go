package reference_test

import (
	"fmt"
	"go/constant"
	"go/types"
	"slices"
	"strconv"
	"testing"
	"time"

	"earshot/internal/notices"
	"earshot/test/testkit/must"
)

// Units that are scaled for the reader. Any other is printed after the number as it is.
const (
	duration = "duration"
	size     = "size"
	frames   = "frames of 20 ms"
)

// limit is a bound that a user can meet, and the constant that sets it.
type limit struct {
	what, folder, constant, unit, beyond string
	code                                 notices.Code
}

func TestTheLimitsPageIsCurrent(t *testing.T) {
	code := source{}
	var page string
	for _, group := range limits {
		page += section(group.title, "What", "Limit", "Beyond it", "Code")
		for _, l := range group.limits {
			value, err := code.integer(l.folder, l.constant)
			if err != nil {
				t.Errorf("%s: %v; correct its row in limits_table_test.go", l.what, err)
			}
			if l.code != "" && !slices.Contains(notices.Codes(), l.code) {
				t.Errorf("%s: there is no code %s", l.what, l.code)
			}
			page += row(l.what, amount(value, l.unit), l.beyond, backticked(string(l.code)))
		}
	}
	checkPage(t, "limits.md", page)
}

func TestOnlyAnIntegerConstantIsALimit(t *testing.T) {
	code := source{}
	for _, wrong := range [][2]string{
		{"no/such/folder", "Limit"}, {"internal/protocol", "noSuchName"}, {"internal/protocol", "Snapshot"}, {"internal/protocol", "OpQuit"},
	} {
		if value, err := code.integer(wrong[0], wrong[1]); err == nil {
			t.Errorf("%v was read as %d", wrong, value)
		}
	}
}

func TestAmountsAreExact(t *testing.T) {
	must.Equal(t, amount(24_000, "characters"), "24,000 characters")
	must.Equal(t, amount(160<<10, size), "160 KiB")
	must.Equal(t, amount(4000, size), "4,000 bytes")
	must.Equal(t, amount(int64(90*time.Second), duration), "90 s")
	must.Equal(t, amount(600*50, frames), "10 min")
}

func (s source) integer(folder, name string) (int64, error) {
	object, err := s.lookup(folder, name)
	if err != nil {
		return 0, err
	}
	if declared, ok := object.(*types.Const); ok && declared.Val().Kind() == constant.Int {
		value, _ := constant.Int64Val(declared.Val())
		return value, nil
	}
	return 0, fmt.Errorf("%s in %s is not an integer constant", name, folder)
}

type scale struct {
	name   string
	factor int64
}

// scales run from large to small, and the first that divides a value is used.
var scales = map[string][]scale{
	duration: {{"h", int64(time.Hour)}, {"min", int64(time.Minute)}, {"s", int64(time.Second)}, {"ms", int64(time.Millisecond)}},
	size:     {{"MiB", 1 << 20}, {"KiB", 1 << 10}, {"bytes", 1}},
	frames:   {{"min", 60 * 50}, {"s", 50}},
}

func amount(value int64, unit string) string {
	for _, s := range scales[unit] {
		if value%s.factor == 0 {
			value, unit = value/s.factor, s.name
			break
		}
	}
	digits := strconv.FormatInt(value, 10)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits + " " + unit
}
