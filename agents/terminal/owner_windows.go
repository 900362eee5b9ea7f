package terminal

import "os"

func ours(os.FileInfo) bool { return false }
