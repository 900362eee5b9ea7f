//go:build !darwin

package app

import "os"

// Main runs the program and exits with its result.
func Main(program func() int) { os.Exit(program()) }
