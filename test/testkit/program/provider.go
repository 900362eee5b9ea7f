package program

import "earshot/test/testkit/voicelab"

// UseProvider starts a dialect's server and makes it the binding, called lab. It must come before Start.
func (p *Program) UseProvider(dialect voicelab.Dialect) *voicelab.Server {
	p.t.Helper()
	server := voicelab.Start(p.t, dialect)
	p.Env = append(p.Env, server.Binding.Env...)
	p.Run(append([]string{"binding", "add", "lab"}, server.Binding.Flags...)...)
	p.Run("binding", "use", "lab")
	p.Set("live", "on")
	return server
}
