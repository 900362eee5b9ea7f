package console

import (
	"encoding/json"

	sdk "github.com/coder/acp-go-sdk"

	"earshot/agents/acp/internal/wire"
)

// outgoing is a JSON-RPC message whose body is one of the SDK's types.
//
// The SDK's connection is not used. It hangs up on a line over 10 MiB, and when 1,024 updates wait for a slow terminal,
// and it may hand over two requests in either order.
type outgoing struct {
	JSONRPC string            `json:"jsonrpc"`
	ID      json.RawMessage   `json:"id,omitempty"`
	Method  string            `json:"method,omitempty"`
	Params  any               `json:"params,omitempty"`
	Result  any               `json:"result,omitempty"`
	Error   *sdk.RequestError `json:"error,omitempty"`
}

func (c *client) send(m outgoing) {
	m.JSONRPC = "2.0"
	_, _ = c.ToAgent.Write(append(wire.Raw(m), '\n'))
}

// paramsOf leaves empty whatever does not fit the schema.
func paramsOf[Params any](line []byte) Params {
	var m struct{ Params Params }
	_ = json.Unmarshal(line, &m)
	return m.Params
}
