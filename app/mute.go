package app

import (
	"os"

	"earshot/app/cli"
	"earshot/internal/audio/mixer"
	"earshot/internal/platform/paths"
)

func newMuter() *mixer.Muter {
	program, _ := os.Executable() // without it the guard does not start, and that is logged
	return mixer.NewMuter(paths.MutedSound(), []string{program, cli.UnmuteGuard})
}

func guardMutedSound() error { return mixer.Guard(paths.MutedSound(), os.Stdin) }
