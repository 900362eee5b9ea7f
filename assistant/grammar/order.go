package grammar

import (
	"slices"
	"strings"
)

// OrderKind is a command about something other than the draft's words and their sending.
type OrderKind int

// The orders. The caller decides whether one has anything to act on.
const (
	NoOrder   OrderKind = iota
	Stop                // a bare "stop"
	StopAgent           // "stop the agent"
	Switch              // "switch to NAME"
	Next                // "next session"
	Needy               // "who needs me"
	Copy                // "copy that"
	Type                // "type it"
	Slash               // "slash NAME"
	Recall              // "bring back the last one"
	Help                // "what can I say"
	ReadReply           // "read it"
	Repeat              // "what did it say"
	ReadDraft           // "read the draft"
	Quiet               // "quiet"
)

// Order is a whole turn that reads as an order.
type Order struct {
	Kind OrderKind
	name []token
}

// longestOrder is in bytes. A longer turn is not even looked at.
const longestOrder = 200

// OrderIn reads a turn as fillers, one order and politeness. Anything more, a quotation or a doubt makes it none.
func OrderIn(turn string) Order {
	if len(turn) > longestOrder {
		return Order{}
	}
	if name, written := strings.CutPrefix(strings.TrimSpace(turn), "/"); written {
		turn = "slash " + name
	}
	tokens := tokenize(turn)
	if slices.ContainsFunc(tokens, func(t token) bool { return t.quoted || t.then == colon }) {
		return Order{}
	}
	// A hurried user says "stop" several times, and after "no" or "whoa". No other order follows those words.
	urged := NoOrder
	for len(tokens) > 0 {
		kind, n := words().orders.match(tokens, comma)
		stops := kind == Stop || kind == StopAgent
		switch order := completed(kind, tokens, n); {
		case order.Kind != NoOrder && urged == NoOrder:
			return order
		case order.Kind != NoOrder && stops:
			return Order{Kind: max(kind, urged)}
		case stops:
			urged, tokens = max(kind, urged), tokens[n:]
			continue
		}
		r, n := words().roles.match(tokens, noMark)
		switch {
		case strings.ContainsRune("hofgpew", rune(r)), r == no && tokens[n-1].then != noMark:
		case tokens[0].text == "whoa", r == no && (urged != NoOrder || n < len(tokens) && tokens[n].text == tokens[0].text):
			urged = max(Stop, urged)
		default:
			return Order{}
		}
		tokens = tokens[n:]
	}
	return Order{}
}

// completed checks what follows an order's own n words.
func completed(kind OrderKind, tokens []token, n int) Order {
	if kind == NoOrder {
		return Order{}
	}
	rest, last := tokens[n:], tokens[len(tokens)-1].then
	for {
		r, length := words().roles.last(rest)
		if r != polite && r != now && r != particle {
			break
		}
		rest = rest[:len(rest)-length]
	}
	// A slash command is only ever asked about, so a doubt in the voice does no harm.
	asks, takesName := kind == Needy || kind == Help || kind == Repeat || kind == Slash, kind == Switch || kind == Slash
	switch {
	case last == question && !asks, last == trail, takesName != (len(rest) > 0):
		return Order{}
	case takesName && slices.ContainsFunc(rest[:len(rest)-1], func(t token) bool { return t.then.endsSentence() }):
		return Order{}
	}
	return Order{Kind: kind, name: rest}
}
