//go:build !unix

package codex

// Without a way to find its terminals, the daemon is left alone.
func ours(string) bool { return false }

func findClients(string) (terminals []terminal, otherClients bool) { return nil, true }
