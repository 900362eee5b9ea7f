package sdkcheck

import (
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/openai/openai-go/v3/option"
	"github.com/openai/openai-go/v3/packages/param"
	"github.com/openai/openai-go/v3/realtime"

	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/providers/openai"
	"earshot/test/testkit/must"
	"earshot/test/testkit/voicelab"
	"earshot/test/testkit/voicelab/openairtclab"
	"earshot/test/testkit/voicelab/rtclab"
)

// dialThroughForm dials a server by way of a relay, which shows each offer's form to inspect.
func dialThroughForm(t *testing.T, lab *voicelab.Server, mode protocol.CallMode, inspect func(offer, session string)) providers.Conn {
	target, err := url.Parse(lab.URL)
	must.Code(t, err, "")
	relay := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		form := r.Clone(r.Context())
		form.Body, r.Body = io.NopCloser(bytes.NewReader(body)), io.NopCloser(bytes.NewReader(body))
		if offer := form.FormValue("sdp"); offer != "" {
			inspect(offer, form.FormValue("session"))
		}
		httputil.NewSingleHostReverseProxy(target).ServeHTTP(w, r)
	}))
	t.Cleanup(relay.Close)
	provider, err := openai.NewWebRTC(providers.Account{Endpoint: relay.URL, Key: voicelab.Key, Voice: "marin"})
	must.Code(t, err, "")
	conn, err := provider.Dial(t.Context(), providers.Setup{
		Mode: mode, Instructions: "Keep the draft.", Language: "en", Vocabulary: []string{"bbolt"}, Tools: []providers.Tool{{Name: "update", Description: "Replace it."}},
	})
	must.Code(t, err, "")
	return conn
}

func TestWebRTCTrafficFitsTheSDK(t *testing.T) {
	lab := voicelab.Start(t, openairtclab.Dialect())
	var client, server []string
	for _, mode := range []protocol.CallMode{protocol.ModeHold, protocol.ModeHandsFree} {
		sessions := make(chan string, 1)
		conn := dialThroughForm(t, lab, mode, func(_, session string) { sessions <- session })
		call := lab.Accept()
		converseWithOpenAI(t, conn, call, mode)
		// The form's session has the type that an update's has.
		client = append(client, `{"type":"session.update","session":`+<-sessions+`}`)
		rtclab.With(call, func(link *rtclab.Link) {
			client, server = slices.Concat(client, link.Received), slices.Concat(server, link.Sent)
		})
	}
	must.Contain(t, strings.Join(client, ""), `"output_audio_buffer.clear"`)
	must.Contain(t, strings.Join(server, ""), `"output_audio_buffer.cleared"`)
	for _, message := range client {
		if lostInSDK(t, []byte(message)) {
			t.Errorf("the SDK would not write %.600s", message)
		}
	}
	for _, message := range server {
		if found := misreadBySDK(t, []byte(message)); len(found) > 0 {
			t.Errorf("%s", strings.Join(found, "; "))
		}
	}
}

func TestWebRTCServerServesTheSDK(t *testing.T) {
	lab := voicelab.Start(t, openairtclab.Dialect())
	offers := make(chan string, 1)
	must.Code(t, dialThroughForm(t, lab, protocol.ModeHold, func(offer, _ string) { offers <- offer }).Close(), "")

	calls := realtime.NewCallService(option.WithBaseURL(lab.URL+"/v1/"), option.WithAPIKey(voicelab.Key))
	session := realtime.RealtimeSessionCreateRequestParam{Model: "gpt-realtime", Instructions: param.NewOpt("Keep the draft.")}
	response, err := calls.New(t.Context(), realtime.CallNewParams{Sdp: <-offers, Session: session})
	must.Code(t, err, "")
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	must.Code(t, err, "")
	must.Contain(t, string(answer), "opus/48000/2")
	must.Code(t, calls.Hangup(t.Context(), path.Base(response.Header.Get("Location"))), "")
}
