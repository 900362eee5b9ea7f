package app

// forbidCoreDumps has nothing to do: Go's runtime keeps a crash from Windows Error Reporting.
func forbidCoreDumps() {}
