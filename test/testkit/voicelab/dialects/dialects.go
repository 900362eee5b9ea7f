// Package dialects lists every voicelab server.
package dialects

import (
	"earshot/test/testkit/voicelab"
	"earshot/test/testkit/voicelab/codexlab"
	"earshot/test/testkit/voicelab/doubaolab"
	"earshot/test/testkit/voicelab/geminilab"
	"earshot/test/testkit/voicelab/openailab"
	"earshot/test/testkit/voicelab/openairtclab"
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
