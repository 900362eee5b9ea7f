//go:build unix && !darwin

package paths

import (
	"fmt"
	"os"
)

// sessionFolder is what XDG_RUNTIME_DIR is on most desktops. It may not exist.
func sessionFolder() string { return fmt.Sprintf("/run/user/%d", os.Geteuid()) }
