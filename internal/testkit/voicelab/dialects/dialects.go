// Package dialects lists every voicelab server.
package dialects

import (
	"earshot/internal/testkit/voicelab"
	"earshot/internal/testkit/voicelab/doubaolab"
	"earshot/internal/testkit/voicelab/geminilab"
	"earshot/internal/testkit/voicelab/openailab"
)

// All returns each protocol once. Tests that must hold on every provider range over it.
func All() []voicelab.Dialect {
	return []voicelab.Dialect{
		openailab.GA(),
		openailab.Compat(),
		geminilab.Dialect(),
		doubaolab.Dialect(),
	}
}
