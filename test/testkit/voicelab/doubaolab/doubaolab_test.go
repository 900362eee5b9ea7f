package doubaolab

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"earshot/test/testkit/must"
	"earshot/test/testkit/voicelab"
)

// complaints takes the violations that would have failed the test.
type complaints struct {
	testing.TB
	made chan string
}

func (c complaints) Errorf(format string, args ...any) { c.made <- fmt.Sprintf(format, args...) }

const create = `{"type":"session.create","session":{"id":"s","model":"1.2.6.1","audio":{"input":{"format":{"type":"pcm","rate":16000}},
	"output":{"format":{"type":"pcm_s16le","rate":24000},"voice":"zh_female_vv_jupiter_bigtts"}}},"extension":{"asr":{"audio_info":{"sample_rate":16000}}}}`

func appending(bytes int) string {
	return `{"type":"input_audio_buffer.append","audio":"` + base64.StdEncoding.EncodeToString(make([]byte, bytes)) + `"}`
}

func TestRefusals(t *testing.T) {
	const callTool = "" // the model's move
	for reason, c := range map[string]struct {
		events []string
		code   int
	}{
		"must come first":                    {[]string{appending(640)}, invalidRequest},
		"floats or Ogg":                      {[]string{strings.Replace(create, "pcm_s16le", "pcm", 1)}, invalidRequest},
		"unknown event name:response.create": {[]string{create, `{"type":"response.create"}`}, invalidRequest},
		`unknown field "item"`:               {[]string{create, `{"type":"conversation.item.create","item":{}}`}, invalidRequest},
		"this shape or id":                   {[]string{create, `{"type":"conversation.item.create","items":[{"call_id":"x","role":"tool"}]}`}, invalidRequest},
		"orphans the call":                   {[]string{create, callTool, strings.Replace(create, "create", "update", 1)}, invalidRequest},
		"20 ms at a time":                    {[]string{create, appending(6400)}, invalidRequest},
		"faster than real time":              {append([]string{create}, slices.Repeat([]string{appending(640)}, 1000)...), invalidRequest},
		"while muted":                        {[]string{create, `{"type":"input_audio_mute.commit"}`, appending(640)}, invalidRequest},
		"without a mute event":               {[]string{create}, inputTimedOut},
	} {
		t.Run(reason, func(t *testing.T) {
			t.Parallel()
			made := make(chan string, 8)
			server := voicelab.Start(complaints{t, made}, Dialect())
			conn, response, err := websocket.DefaultDialer.Dial(server.Binding.Account.Endpoint+path, http.Header{"X-Api-Key": {voicelab.Key}})
			must.Code(t, err, "")
			defer response.Body.Close()
			defer conn.Close()
			for _, event := range c.events {
				if event == callTool {
					server.Accept().CallTool("submit", "{}")
				} else {
					_ = conn.WriteMessage(websocket.TextMessage, []byte(event)) // the server may have gone
				}
			}
			must.Code(t, conn.SetReadDeadline(time.Now().Add(voicelab.Patience)), "")
			var last struct{ Error struct{ Code int } }
			for err == nil {
				err = conn.ReadJSON(&last)
			}
			must.Equal(t, len(made), 1)
			must.Contain(t, <-made, reason)
			// A drop with unread input is a reset, which may overtake the error event.
			if flood := len(c.events) > 10; !flood {
				must.Equal(t, last.Error.Code, c.code)
			}
		})
	}
}
