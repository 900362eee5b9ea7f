package language

import (
	"cmp"
	"os"
	"strings"
)

// systemLocales follows gettext: the list in LANGUAGE comes first, unless the C locale was asked for.
// A LANG of C.UTF-8 does not count as asking, since it is the default of containers and of WSL.
func systemLocales() []string {
	forced := cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"))
	locale := cmp.Or(forced, os.Getenv("LANG"))
	if locale == "C" || locale == "POSIX" || strings.HasPrefix(forced, "C.") {
		return nil
	}
	return append(strings.Split(os.Getenv("LANGUAGE"), ":"), locale)
}
