package cli

// UnmuteGuard is the command that the tray runs beside itself while it has other programs muted.
const UnmuteGuard = "unmute-guard"

type unmuteGuardCmd struct{}

func (unmuteGuardCmd) Run(app App) error { return app.GuardMutedSound() }
