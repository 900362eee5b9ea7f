// Package acp reaches agents that speak the Agent Client Protocol.
//
// Proxy runs as `earshot acp`, between an editor and its agent, and owns all state. It offers the sessions to the
// tray over the link, which may break and come back at any time without the editor or the agent noticing.
package acp
