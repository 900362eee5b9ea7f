// Package gemini knows Gemini CLI's hooks and its screen.
package gemini

import "earshot/agents"

// Gemini CLI counts in milliseconds.
const promptly = 5000

// Hooks are what ~/.gemini/settings.json needs, each running `earshot hook gemini`.
var Hooks = []agents.Hook{
	{Event: "SessionStart", Timeout: promptly},
	{Event: "BeforeAgent", Timeout: promptly},
	{Event: "BeforeTool", Matcher: "ask_user", Timeout: promptly},
	{Event: "Notification", Timeout: promptly},
	{Event: "AfterTool", Timeout: promptly},
	{Event: "AfterAgent", Timeout: promptly},
}
