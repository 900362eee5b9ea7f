package agentlab

// DropScripts forgets the scripts that no prompt has taken.
func (m *Model) DropScripts() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.scripts = nil
}
