package claude

import (
	_ "embed" // for modSource
	"encoding/json"
	"strings"
)

// RelayName is the argument of `earshot hook` with which the mod reaches the tray.
const RelayName = "claude-mod"

//go:embed mod.js
var modSource string

// Mod returns the JavaScript that `earshot setup` installs, given the absolute path of the program that it runs.
func Mod(earshot string) string {
	quoted, _ := json.Marshal(earshot)
	return strings.Replace(modSource, `RELAY = ["earshot"`, "RELAY = ["+string(quoted), 1)
}
