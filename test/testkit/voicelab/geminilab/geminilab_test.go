package geminilab

import (
	"errors"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"earshot/test/testkit/must"
	"earshot/test/testkit/voicelab"
)

// witness counts the violations that would have failed the test.
type witness struct {
	testing.TB
	violations atomic.Int32
}

func (w *witness) Errorf(string, ...any) { w.violations.Add(1) }

func setupWith(model, fields string) string {
	return `{"setup":{"model":"models/` + model + `","generationConfig":{"responseModalities":["AUDIO"]}` + fields + `}}`
}

func TestRefusals(t *testing.T) {
	const (
		start = `{"realtimeInput":{"activityStart":{}}}`
		sound = `{"realtimeInput":{"audio":{"mimeType":"audio/pcm;rate=16000","data":"AAA="}}}`
		text  = `{"clientContent":{"turns":[{"role":"user","parts":[{"text":"x"}]}]}}`
	)
	plain := setupWith("gemini-3.8-live", "")
	manual := setupWith("gemini-3.8-live", `,"realtimeInputConfig":{"automaticActivityDetection":{"disabled":true}}`)
	declaring := func(model, fields string) string {
		return setupWith(model, `,"tools":[{"functionDeclarations":[{"name":"n",`+fields+`}]}]`)
	}
	for name, c := range map[string]struct {
		messages  []string // all but the last are right
		status    int
		violation bool // false where an honest client can meet the refusal
	}{
		"no setup":                       {[]string{sound}, 1007, true},
		"a second setup":                 {[]string{plain, plain}, 1007, true},
		"an unknown model":               {[]string{setupWith("gemini-0", "")}, 1008, false},
		"an unknown handle":              {[]string{setupWith("gemini-3.8-live", `,"sessionResumption":{"handle":"h"}`)}, 1007, false},
		"additionalProperties":           {[]string{declaring("gemini-3.8-live", `"parameters":{"type":"STRING","additionalProperties":false}`)}, 1007, true},
		"a non-blocking tool on 3.1":     {[]string{declaring("gemini-3.1-flash-live-preview", `"behavior":"NON_BLOCKING"`)}, 1007, true},
		"no thinking level":              {[]string{setupWith("gemini-3.8-live-extended-thinking", "")}, 1007, true},
		"clientContent on 3.1":           {[]string{setupWith("gemini-3.1-flash-live-preview", ""), text}, 1007, true},
		"a system role":                  {[]string{plain, text, strings.Replace(text, "user", "system", 1)}, 1007, true},
		"an activity under detection":    {[]string{plain, sound, start}, 1007, true},
		"audio outside an activity":      {[]string{manual, sound}, 1007, true},
		"an activity inside another":     {[]string{manual, start, sound, start}, 1007, true},
		"a stream end without detection": {[]string{manual, `{"realtimeInput":{"audioStreamEnd":true}}`}, 1007, true},
		"half a sample":                  {[]string{plain, strings.Replace(sound, "AAA=", "AA==", 1)}, 1007, true},
		"a result for a call never made": {[]string{plain, `{"toolResponse":{"functionResponses":[{"id":"a","name":"n","response":{}}]}}`}, 1007, true},
		"a cancel, which does not exist": {[]string{plain, `{"type":"response.cancel"}`}, 1007, true},
	} {
		t.Run(name, func(t *testing.T) {
			w := &witness{TB: t}
			address := voicelab.Start(w, Dialect()).Binding.Account.Endpoint + path
			conn, response, err := websocket.DefaultDialer.Dial(address, http.Header{"X-Goog-Api-Key": {voicelab.Key}})
			must.Code(t, err, "")
			defer response.Body.Close()
			defer conn.Close()
			must.Code(t, conn.SetReadDeadline(time.Now().Add(voicelab.Patience)), "")
			for i, message := range c.messages {
				must.Code(t, conn.WriteMessage(websocket.TextMessage, []byte(message)), "")
				if i == 0 && len(c.messages) > 1 {
					kind, answer, _ := conn.ReadMessage()
					must.Equal(t, kind, websocket.BinaryMessage)
					must.Contain(t, string(answer), "setupComplete")
				}
			}
			_, _, err = conn.ReadMessage()
			if closed, ok := errors.AsType[*websocket.CloseError](err); !ok || closed.Code != c.status {
				t.Fatalf("got %v, want close code %d", err, c.status)
			}
			must.Equal(t, w.violations.Load() == 1, c.violation)
		})
	}
}
