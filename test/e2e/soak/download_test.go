package soak_test

import (
	"bytes"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"
	"time"

	"earshot/speech/models"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
)

func TestKillInADownload(t *testing.T) {
	t.Parallel()
	source, err := models.Path(models.Small)
	must.Equal(t, err, nil)
	model, err := os.ReadFile(source)
	must.Equal(t, err, nil)
	cuts, served := make(chan int, 1), make(chan struct{}, 1)
	hub := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		select {
		case cut := <-cuts:
			_, _ = w.Write(model[:cut])
			served <- struct{}{}
			<-r.Context().Done()
		default:
			http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(model))
		}
	}))
	t.Cleanup(hub.Close)

	p, random := program.Fresh(t), rand.New(rand.NewPCG(*seed, 0))
	p.Env = append(p.Env, "HF_ENDPOINT="+hub.URL, "EARSHOT_MODELS="+p.Folder)
	installed := filepath.Join(p.Folder, filepath.Base(source))
	for range *killRounds {
		cuts <- random.IntN(len(model))
		get := p.Command("models", "get", models.Small)
		desktop.Start(t, get)
		desktop.Await(t, "the download", func() bool { return len(served) > 0 })
		<-served
		must.Equal(t, get.Process.Kill(), nil)
		_ = get.Wait()
		_, err := os.Stat(installed)
		must.Equal(t, os.IsNotExist(err), true)
	}
	p.Run("models", "get", models.Small)
	got, err := os.ReadFile(installed)
	must.Equal(t, err, nil)
	must.Equal(t, bytes.Equal(got, model), true)
}
