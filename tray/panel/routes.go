package panel

import (
	"encoding/json"
	"io"
	"io/fs"
	"net/http"
	"path"
	"time"

	"github.com/gorilla/websocket"

	"earshot/assets"
	"earshot/internal/i18n"
	"earshot/internal/notices"
)

const maxGreeting = 256 // bytes

// contentTypes spares loading the system's table, which would stay in memory after the page has closed.
var contentTypes = map[string]string{"": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}

// routes serves the page's files, which hold nothing private, and its socket.
func (l *launch) routes() http.Handler {
	files, _ := fs.Sub(assets.Panel, "panel") // fails only for a malformed name
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(files))
	mux.HandleFunc("GET /catalog.js", serveCatalog)
	mux.HandleFunc("GET /socket", l.serveSocket)
	// Trusted Types with no policy make the browser refuse to turn any string into markup or script.
	policy := "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src ws://" + l.address + "/socket; " +
		"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'"
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// Refusing other host names stops DNS rebinding.
		if r.Host != l.address {
			http.Error(w, "wrong host", http.StatusForbidden)
			return
		}
		header := w.Header()
		header.Set("Content-Security-Policy", policy)
		header.Set("Cross-Origin-Opener-Policy", "same-origin")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("Content-Type", contentTypes[path.Ext(r.URL.Path)])
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "no-referrer")
		header.Set("Cache-Control", "no-store")
		mux.ServeHTTP(w, r)
	})
}

// serveCatalog sends the translations as a module, so that the page has them before any of its code runs.
func serveCatalog(w http.ResponseWriter, _ *http.Request) {
	_, _ = io.WriteString(w, "export default ")
	_ = json.NewEncoder(w).Encode(i18n.CurrentCatalog()) // fails only if the browser has gone
}

// greeting is a page's first message. The answer is a message with the token, or with an error.
type greeting struct {
	Ticket string `json:"ticket"`
	Token  string `json:"token"`
}

func (l *launch) serveSocket(w http.ResponseWriter, r *http.Request) {
	upgrader := websocket.Upgrader{CheckOrigin: func(r *http.Request) bool { return r.Header.Get("Origin") == "http://"+l.address }}
	conn, err := upgrader.Upgrade(w, r, nil)
	if err != nil {
		return // the upgrader has answered
	}
	defer conn.Close()
	conn.SetReadLimit(maxGreeting)
	_ = conn.SetReadDeadline(time.Now().Add(ioWait))
	var hello greeting
	if conn.ReadJSON(&hello) != nil {
		return
	}
	if !l.redeem(hello.Ticket) && !l.readmit(hello.Token) {
		_ = write(conn, message{Error: FailureOf(notices.PanelRefused.Err())})
		return
	}
	defer time.AfterFunc(reloadGrace, l.release)
	_ = conn.SetReadDeadline(time.Time{})
	if write(conn, message{Token: l.token}) == nil {
		servePage(r.Context(), conn, l.core, l.host)
	}
}
