// Package acp reaches agents that speak the Agent Client Protocol.
//
// It has two halves. Proxy runs as `earshot acp`, between an editor and its agent, and owns all state.
// Serve runs in the tray and presents what the proxy reports as agents.Session values. They talk over one
// stream, which may break and come back at any time without the editor or the agent noticing.
package acp
