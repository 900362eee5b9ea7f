//go:build unix

package cli

// showIfUnseen has nothing to do where a terminal outlives its commands.
func showIfUnseen(error) {}
