//go:build linux

package paste

import (
	"fmt"
	"net"
	"path/filepath"
	"strings"
	"testing"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
)

func TestAProgramFromBeforeTheLinkIsNamedAndMakesNoSession(t *testing.T) {
	earshot := program.New(t)
	earshot.Start()
	for stream, c := range map[string]struct{ name, report string }{
		"acp":      {"(earshot acp)", `{"session":"s","info":{"id":"s","agent":"Old"},"process":7}`},
		"run":      {"(earshot run)", `{"leader":7}`},
		"opencode": {"(OpenCode)", `{"protocol":1,"pid":7,"state":{"busy":true}}`},
	} {
		conn, err := net.Dial("unix", filepath.Join(earshot.Folder, "earshot", "control.sock"))
		must.Equal(t, err, nil)
		fmt.Fprintf(conn, "{\"stream\":%q}\n%s\n", stream, c.report)
		earshot.Await(c.name, func(now protocol.Snapshot) bool {
			return now.Notice != nil && now.Notice.Code == notices.LinkOutdated && strings.Contains(now.Notice.Text, c.name)
		})
		must.Equal(t, len(earshot.Status().Sessions), 0)
		_ = conn.Close()
	}
}
