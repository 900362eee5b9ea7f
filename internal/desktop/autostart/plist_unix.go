//go:build unix

package autostart

import (
	"fmt"
	"html"
)

const agentLabel = "earshot"

// launchAgent is macOS's entry. It builds on Linux too, where its test runs.
// Interactive spares the audio the throttling that launchd gives to background work.
func launchAgent(program string) string {
	return fmt.Sprintf(`<?xml version="1.0" encoding="UTF-8"?>
<plist version="1.0">
<dict>
	<key>Label</key><string>%s</string>
	<key>ProgramArguments</key><array><string>%s</string></array>
	<key>RunAtLoad</key><true/>
	<key>LimitLoadToSessionType</key><string>Aqua</string>
	<key>ProcessType</key><string>Interactive</string>
</dict>
</plist>
`, agentLabel, html.EscapeString(program))
}
