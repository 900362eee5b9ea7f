package openai

import (
	"io"
	"mime"
	"net/http"
	"net/http/httptest"
	"net/url"
	"path"
	"slices"
	"strings"
	"testing"

	"earshot/providers"
	"earshot/providers/internal/transport"
	"earshot/test/testkit/must"
	"earshot/test/testkit/voicelab"
	"earshot/test/testkit/voicelab/openairtclab"
	"earshot/test/testkit/voicelab/recording"
)

func mediaType(contentType string) string {
	kind, _, _ := mime.ParseMediaType(contentType)
	return kind
}

func pathOf(t *testing.T, exchange recording.Exchange) string {
	address, err := url.Parse(exchange.Request.URI)
	must.Code(t, err, "")
	return address.Path
}

// The answers go no further than post, because they hold the services' real addresses.
func TestAnOfferIsPostedAsTheRealServicesTakeIt(t *testing.T) {
	for _, service := range []string{"openai", "azure"} {
		exchanges := recording.Exchanges(t, service+"/answer_webrtc_offer")
		last := exchanges[len(exchanges)-1]
		requests := make(chan string, len(exchanges)+1)
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			requests <- r.URL.Path + " " + mediaType(r.Header.Get("Content-Type")) + " " + r.Header.Get("Authorization")
			i := slices.IndexFunc(exchanges, func(e recording.Exchange) bool { return pathOf(t, e) == r.URL.Path })
			if i < 0 {
				return
			}
			response := exchanges[i].Response
			w.Header()["Location"] = response.Headers["location"]
			w.WriteHeader(response.Status.Code)
			if response.JSON.Any != nil {
				response.Body.String = string(response.JSON.JSON())
			}
			_, _ = io.WriteString(w, response.Body.String)
		}))
		defer server.Close()
		provider, err := NewWebRTC(providers.Account{Endpoint: server.URL + path.Dir(pathOf(t, last)), Key: "key"})
		must.Code(t, err, "")
		log := transport.NewLog(service)
		call, err := provider.(*rtcProvider).post(t.Context(), "v=0\r\n", providers.Setup{}, log)
		must.Code(t, err, "")
		must.Contain(t, call.answer, "a=ice-ufrag")
		must.Equal(t, call.answer, last.Response.Body.String)
		provider.(*rtcProvider).hangUp(call, log)

		bearer := map[string]string{"openai": "Bearer key"}[service]
		for _, e := range exchanges {
			must.Equal(t, <-requests, pathOf(t, e)+" "+mediaType(e.Request.Headers["content-type"][0])+" "+bearer)
			if token := e.Response.JSON.Text("value"); token != "" {
				bearer = "Bearer " + token
			}
		}
		must.Equal(t, <-requests, pathOf(t, last)+"/"+path.Base(last.Response.Headers["location"][0])+"/hangup  "+bearer)
	}
}

// No recorded offer goes to our server, which would dial any address in it. Our own does, through a tap.
func TestOurServerAnswersAnOfferAsTheRealServicesDid(t *testing.T) {
	for _, service := range []string{"openai", "azure"} {
		exchanges := recording.Exchanges(t, service+"/answer_webrtc_offer")
		type tapped struct {
			path     string
			response *httptest.ResponseRecorder
		}
		taps := make(chan tapped, len(exchanges)+1)
		dialect := openairtclab.Options{Azure: service == "azure"}.Dialect()
		mount := dialect.Mount
		dialect.Mount = func(server *voicelab.Server) (http.Handler, voicelab.Binding) {
			handler, binding := mount(server)
			return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				response := httptest.NewRecorder()
				handler.ServeHTTP(response, r)
				w.WriteHeader(response.Code)
				_, _ = w.Write(response.Body.Bytes())
				taps <- tapped{r.URL.Path, response}
			}), binding
		}
		provider, err := NewWebRTC(voicelab.Start(t, dialect).Binding.Account)
		must.Code(t, err, "")
		conn, err := provider.Dial(t.Context(), providers.Setup{})
		must.Code(t, err, "")
		defer conn.Close()
		for _, e := range exchanges {
			got, want := <-taps, e.Response
			must.Equal(t, got.path, pathOf(t, e))
			must.Equal(t, got.response.Code, want.Status.Code)
			must.Equal(t, got.response.Header()["Content-Type"], want.Headers["content-type"])
			must.Equal(t, path.Dir(got.response.Header().Get("Location")), path.Dir(strings.Join(want.Headers["location"], "")))
		}
	}
}
