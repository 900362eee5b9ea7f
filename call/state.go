package call

import (
	"slices"

	"earshot/internal/view"
)

var successors = map[view.CallState][]view.CallState{
	view.CallPreparing:    {view.CallAcquiringMic, view.CallClosing},
	view.CallAcquiringMic: {view.CallNegotiating, view.CallConnecting, view.CallClosing},
	view.CallNegotiating:  {view.CallConnected, view.CallClosing},
	view.CallConnecting:   {view.CallConnected, view.CallClosing},
	view.CallConnected:    {view.CallClosing},
	view.CallClosing:      {view.CallEnded, view.CallFailed},
}

// advance returns the state after a move. A refused move changes nothing: it is news from a
// goroutine that has not yet heard that the call is closing.
func advance(from, to view.CallState) view.CallState {
	if slices.Contains(successors[from], to) {
		return to
	}
	return from
}
