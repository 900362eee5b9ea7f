package store

import (
	"os"
	"slices"
	"sync"
)

// withheld has the values of the variables that Withhold has taken out of the environment.
var withheld = struct {
	sync.Mutex
	values map[string]string
}{values: map[string]string{}}

// Withhold takes the variables that hold keys out of this process's environment, so that no child inherits them.
// Key and Variable still read them. One that is no longer named goes back.
func Withhold(names []string) {
	withheld.Lock()
	defer withheld.Unlock()
	for name, value := range withheld.values {
		if !slices.Contains(names, name) {
			_ = os.Setenv(name, value) // it was read from the environment, so it is valid
			delete(withheld.values, name)
		}
	}
	for _, name := range names {
		if value, set := os.LookupEnv(name); set {
			withheld.values[name] = value
		}
	}
	// Unset after all are read, because on Windows names that differ in case are one variable.
	for name := range withheld.values {
		_ = os.Unsetenv(name)
	}
}

// Variable returns the trimmed value of a variable, withheld or not.
func Variable(name string) string {
	withheld.Lock()
	defer withheld.Unlock()
	if value, taken := withheld.values[name]; taken {
		return trim(value)
	}
	return trim(os.Getenv(name))
}
