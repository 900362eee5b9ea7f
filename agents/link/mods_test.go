package link

import (
	"bufio"
	"io"
	"net"
	"testing"
	"testing/synctest"
	"time"

	"earshot/internal/notices"
	"earshot/test/testkit/must"
)

func TestAModsOutcomeIsUnknownOnlyIfItHasHadTheRequest(t *testing.T) {
	for name, c := range map[string]struct {
		replies []string // one for each request, after which the mod stalls for a minute and goes
		want    notices.Code
	}{
		"it is stalled":       {nil, notices.SendFailed},
		"it goes with it":     {[]string{`{"reply_to":1,"clock":5}`}, notices.SendUnknown},
		"it refuses":          {[]string{`{"reply_to":1,"clock":5}`, `{"reply_to":2,"error":{"code":"AGENT_CANNOT"}}`}, notices.AgentCannot},
		"it takes the prompt": {[]string{`{"reply_to":1,"clock":5}`, `{"reply_to":2}`}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				ours, theirs := net.Pipe()
				mods := &Mods{Changed: func() {}}
				go Tray{Terminals: &Terminals{}, Mods: mods}.Serve(t.Context(), theirs)
				_, _ = io.WriteString(ours, `{"version":1,"process":7}`+"\n"+`{"mod":{"submits":true}}`+"\n")
				synctest.Wait()
				go func() {
					defer ours.Close()
					requests := bufio.NewScanner(ours)
					for _, reply := range c.replies {
						requests.Scan()
						_, _ = io.WriteString(ours, reply+"\n")
					}
					time.Sleep(time.Minute)
				}()
				must.Code(t, mods.Find(7).Ask(t.Context(), Submit, "hello", time.Second), c.want)
				time.Sleep(2 * time.Minute)
				must.Equal(t, mods.Find(7), nil)
			})
		})
	}
}
