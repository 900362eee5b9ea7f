package app

import "earshot/store"

// withholdKeys keeps the variables that hold keys from every child of this process.
func (c *config) withholdKeys() {
	names := []string{c.NotesKeyEnv}
	for _, binding := range c.bindings {
		names = append(names, binding.KeyEnv)
	}
	store.Withhold(names)
}
