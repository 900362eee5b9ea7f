//go:build !darwin

package reference_test

import (
	"testing"

	"earshot/store"
)

// macOS is left out because its default talk key differs, which the page's introduction says.
func TestTheSettingsPageIsCurrent(t *testing.T) {
	page := section("Every setting", "Key", "Default", "Meaning")
	for _, setting := range store.Defaults().List() {
		page += row(backticked(setting.Key), backticked(setting.Value), setting.Help)
	}
	checkPage(t, "settings.md", page)
}
