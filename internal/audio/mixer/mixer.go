// Package mixer reads and sets the system's mute switches: the microphone's, and those of what other programs play.
//
// On Linux each program's stream has a switch. On Windows and macOS the default speaker's is used.
package mixer

// channel is something that plays sound and can be muted. Earshot's own streams are never one.
type channel struct {
	id string
	// owner is the name under which the system remembers the switch, after the channel has gone.
	owner string
	muted bool
	// audible is true while it may be sounding in the room.
	audible bool
}

// system is one connection to the platform's mixer, for use on one goroutine.
type system interface {
	inputMuted(deviceID string) (bool, error)
	channels() ([]channel, error)
	setMuted(id string, muted bool) error
	// unmuteAbsent turns off the switch that is remembered for an owner with no channel.
	unmuteAbsent(owner string) error
	close()
}

// InputMuted reports whether the system has muted a microphone, or turned it down to nothing.
func InputMuted(deviceID string) (bool, error) {
	s, err := connect()
	if err != nil {
		return false, err
	}
	defer s.close()
	return s.inputMuted(deviceID)
}
