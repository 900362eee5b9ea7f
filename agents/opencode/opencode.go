// Package opencode joins OpenCode's terminal interface through a plugin, which speaks the link protocol. The plugin
// is of the kind that only the terminal interface loads, so an OpenCode behind `earshot acp` is never seen twice.
package opencode

import _ "embed" // for Plugin

// Plugin is the JavaScript that `earshot setup` installs.
//
//go:embed plugin.js
var Plugin string
