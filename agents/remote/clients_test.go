package remote

import (
	"strings"
	"testing"

	"earshot/test/testkit/must"
)

func TestWhichClientsLeadToARemote(t *testing.T) {
	for command, clients := range map[string]map[string]bool{
		"ssh -i key devbox": {
			"devbox": true, "-t me@devbox tmux attach": true, "-AL 80:other:80 devbox": true, "devbox -t": true, "-o User=x -- devbox": true,
			"-J devbox other": false, "other ssh devbox": false, "-p 2222 devbox": false, "-T devbox earshot bridge": false, "-V": false,
			"-W [other]:22 devbox": false, "-fNL 80:other:80 devbox": false, "-oHostName=NW devbox": true,
		},
		"/usr/bin/ssh localhost -p 2222": {"-p2222 localhost": true, "-tp 2222 localhost": true, "-p 2200 localhost": false},
		"docker exec -i app":             {"exec -it app bash": true, "exec -it db bash": false},
		"kubectl exec -i pod --":         {"exec -it pod -- bash": true, "logs other": false},
		"wsl.exe":                        {"": true, "~": true},
	} {
		for args, want := range clients {
			must.Equal(t, map[string]bool{args: sameTarget(strings.Fields(command), strings.Fields(args))}, map[string]bool{args: want})
		}
	}
}
