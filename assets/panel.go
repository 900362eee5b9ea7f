package assets

import "embed"

// Panel holds the settings page, in a folder called panel.
//
//go:embed panel
var Panel embed.FS
