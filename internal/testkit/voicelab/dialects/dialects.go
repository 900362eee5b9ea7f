// Package dialects lists every voicelab server.
package dialects

import (
	"earshot/internal/testkit/voicelab"
	"earshot/internal/testkit/voicelab/codexlab"
	"earshot/internal/testkit/voicelab/doubaolab"
	"earshot/internal/testkit/voicelab/geminilab"
	"earshot/internal/testkit/voicelab/openailab"
	"earshot/internal/testkit/voicelab/openairtclab"
)

// All returns each protocol once. Tests that must hold on every provider range over it.
func All() []voicelab.Dialect {
	return []voicelab.Dialect{
		openailab.GA(),
		openailab.Compat(),
		openairtclab.Dialect(),
		geminilab.Dialect(),
		doubaolab.Dialect(),
		codexlab.Dialect(),
	}
}
