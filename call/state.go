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

// advance returns the state after a move. A move that is not allowed changes nothing: it comes from a
// goroutine that does not yet know that the call is closing.
func advance(from, to protocol.CallState) protocol.CallState {
	if slices.Contains(successors[from], to) {
		return to
	}
	return from
}
