package xwatch

// Kind is what an Event tells.
type Kind int

// The first three are XInput's own numbers for its raw events.
const (
	KeyPress    Kind = 13
	KeyRelease  Kind = 14
	ButtonPress Kind = 15
	// KeysDown answers AskKeysDown.
	KeysDown Kind = -1
)

// Keys has a bit for each keycode.
type Keys [32]byte

// Has reports whether a key's bit is set.
func (k Keys) Has(code byte) bool { return k[code/8]&(1<<(code%8)) != 0 }

// Event is something that the keyboard or the pointer did.
type Event struct {
	Kind Kind
	Code byte
	Down Keys
}

// Input sees keys and clicks on their way to other programs, and takes none.
// It hears nothing while a program has grabbed the keyboard, as a screen locker does.
type Input struct{ conn }

// OpenInput starts watching.
func OpenInput(root uint32) (Input, error) {
	const selectEvents, queryVersion, masterDevices = 46, 47, 1
	c, err := open(func(c conn) error {
		major, _, err := c.extension("XInputExtension")
		if err != nil {
			return err
		}
		// A client of version 2.1 or later would also hear the keys that are typed at a locked screen.
		if _, err := c.ask(major, queryVersion, shorts(2, 0)); err != nil {
			return err
		}
		oneMask := append(order.AppendUint32(nil, root), shorts(1, 0, masterDevices, 1)...)
		return c.send(major, selectEvents, order.AppendUint32(oneMask, 1<<KeyPress|1<<KeyRelease|1<<ButtonPress))
	})
	return Input{c}, err
}

// AskKeysDown has the server say which keys are down. The answer keeps its place among the events.
func (in Input) AskKeysDown() { _ = in.send(opQueryKeymap, 0, nil) } // Next reports a broken connection

// Next waits for an event.
func (in Input) Next() (Event, error) {
	for {
		packet, err := in.read()
		switch {
		case err != nil:
			return Event{}, err
		case packet[0] == packetReply:
			return Event{Kind: KeysDown, Down: Keys(packet[8:])}, nil
		case packet[0] == packetGeneric:
			return Event{Kind: Kind(order.Uint16(packet[8:])), Code: packet[16]}, nil
		}
	}
}
