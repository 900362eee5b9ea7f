package call

import (
	"slices"

	"earshot/internal/protocol"
)

var successors = map[protocol.CallState][]protocol.CallState{
	protocol.CallPreparing:    {protocol.CallAcquiringMic, protocol.CallClosing},
	protocol.CallAcquiringMic: {protocol.CallNegotiating, protocol.CallConnecting, protocol.CallClosing},
	protocol.CallNegotiating:  {protocol.CallConnected, protocol.CallClosing},
	protocol.CallConnecting:   {protocol.CallConnected, protocol.CallClosing},
	protocol.CallConnected:    {protocol.CallClosing},
	protocol.CallClosing:      {protocol.CallEnded, protocol.CallFailed},
}

// advance returns the state after a move. A refused move changes nothing: it is news from a
// goroutine that has not yet heard that the call is closing.
func advance(from, to protocol.CallState) protocol.CallState {
	if slices.Contains(successors[from], to) {
		return to
	}
	return from
}
