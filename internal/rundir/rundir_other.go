//go:build !darwin

package rundir

import (
	"fmt"
	"os"
)

// Usual is what XDG_RUNTIME_DIR is on most desktops. It may not exist.
func Usual() string { return fmt.Sprintf("/run/user/%d", os.Geteuid()) }
