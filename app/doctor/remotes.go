package doctor

import (
	"earshot/internal/i18n"
	"earshot/internal/protocol"
)

// Remotes says how the tray's links stand. A remote that is down only warns, since the rest of Earshot works without it.
func Remotes(remotes []protocol.Remote) (findings []Finding) {
	for _, remote := range remotes {
		finding := Finding{Warning, i18n.Tf("Remote %s", remote.Name), remote.Standing()}
		switch {
		case remote.State == "":
			finding.Verdict = Skipped
		case remote.State == protocol.RemoteConnected && remote.Trouble.Code == "":
			finding.Verdict = Passed
		}
		findings = append(findings, finding)
	}
	return findings
}
