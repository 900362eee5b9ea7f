package setup

// ownerKeeper has nothing to restore, because a file inherits its folder's access rules.
func ownerKeeper(string) (restore func() error) { return func() error { return nil } }
