// Package claude knows Claude Code's hooks and its screen.
package claude

import "earshot/agents"

// Claude Code counts in seconds.
const (
	promptly = 5
	// untilAnswered is for the hook that waits for a spoken answer while the agent shows its own dialog.
	untilAnswered = 24 * 60 * 60
)

// Hooks are what ~/.claude/settings.json needs, each running `earshot hook claude`.
var Hooks = []agents.Hook{
	{Event: "SessionStart", Timeout: promptly},
	{Event: "UserPromptSubmit", Timeout: promptly},
	{Event: "PermissionRequest", Timeout: untilAnswered},
	{Event: "PostToolUse", Timeout: promptly},
	{Event: "PostToolUseFailure", Timeout: promptly},
	{Event: "Stop", Timeout: promptly},
	{Event: "StopFailure", Timeout: promptly},
}
