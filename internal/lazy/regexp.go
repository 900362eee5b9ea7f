// Package lazy keeps work out of the program's start, which an agent waits for at every hook.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp compiles the expression on first use.
func Regexp(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
