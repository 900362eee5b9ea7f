package store

import (
	"reflect"
	"strconv"
	"strings"
	"testing"

	"earshot/internal/notices"
	"earshot/internal/protocol"
)

func TestRemotesAreKeptReplacedAndRemoved(t *testing.T) {
	s := openNew(t)
	must(t, s.PutRemote(protocol.Remote{Name: "DevBox", Command: []string{"ssh", "old"}}))
	want := protocol.Remote{Name: "devbox", Command: []string{"ssh", "-o", "PasswordAuthentication=no", "-i", "my key", "new"}, Program: "/opt/earshot"}
	given := want
	given.State = protocol.RemoteConnected
	must(t, s.PutRemote(given))
	if got, err := s.Remotes(); err != nil || !reflect.DeepEqual(got, []protocol.Remote{want}) {
		t.Errorf("got %+v, %v", got, err)
	}
	wantCode(t, s.RemoveRemote("devbx"), notices.RemoteUnknown, "devbox")
	must(t, s.RemoveRemote(" DEVBOX"))
	for i := range maxRemotes {
		must(t, s.PutRemote(protocol.Remote{Name: strconv.Itoa(i), Command: []string{"wsl"}}))
	}
	wantCode(t, s.PutRemote(want), notices.RemoteInvalid, "at most")
}

func TestARemoteThatCannotBeStoredIsRefusedWithTheCause(t *testing.T) {
	for _, c := range []struct{ name, command, program, cause string }{
		{"a:b", "wsl", "", "its name"},
		{"box", "", "", "1 to"},
		{"box", "ssh bo\x1bx", "", "control characters"},
		{"box", "ssh box", "/a;b", "special character"},
		{"box", "sshpass -phunter2 ssh box", "", "password"},
		{"box", "plink -pw hunter2 box", "", "password"},
		{"box", "docker exec -i -e API_KEY=hunter2 app", "", "password"},
	} {
		_, err := CheckRemote(protocol.Remote{Name: c.name, Command: strings.Fields(c.command), Program: c.program})
		wantCode(t, err, notices.RemoteInvalid, c.cause)
		if strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%v repeats the secret", err)
		}
	}
}
