// Package local is dictation by whisper.cpp on this computer, with no account and no network.
package local

import (
	"context"
	"slices"
	"sync"
	"time"

	"earshot/internal/notices"
	"earshot/providers"
	"earshot/providers/local/internal/whisper"
)

// idleLimit is how long a server that nobody uses keeps its memory.
const idleLimit = 10 * time.Minute

// Options are a binding's choices.
type Options struct {
	ModelPath    string
	Replacements map[string]string
}

// Recogniser owns the whisper-server processes, one for each model in use. It costs nothing until it is used.
type Recogniser struct {
	idleLimit time.Duration

	mu       sync.Mutex
	servers  map[string]*sharedServer // by model; nil once closed
	language string                   // what "auto" heard last
}

type sharedServer struct {
	*whisper.Server
	users int
	idle  *time.Timer
}

// NewRecogniser starts nothing yet.
func NewRecogniser() *Recogniser {
	return &Recogniser{idleLimit: idleLimit, servers: map[string]*sharedServer{}, language: english}
}

// Close ends the servers for good.
func (r *Recogniser) Close() {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, s := range r.servers {
		if s.idle != nil {
			s.idle.Stop()
		}
		s.Stop()
	}
	r.servers = nil
}

// Provider returns the provider for one binding.
func (r *Recogniser) Provider(options Options) providers.Provider { return provider{r, options} }

type provider struct {
	recogniser *Recogniser
	options    Options
}

func (provider) Traits() providers.Traits {
	return providers.Traits{InputRate: whisper.Rate, Dictation: true}
}

func (p provider) Dial(ctx context.Context, setup providers.Setup) (providers.Conn, error) {
	d, err := openDecoder(ctx, p.recogniser, p.options, setup)
	if err != nil {
		return nil, err
	}
	return newConn(d, setup.Mode), nil
}

// Transcribe treats a recording of any length, at 16 kHz, as one hold of the talk key.
func (r *Recogniser) Transcribe(ctx context.Context, options Options, setup providers.Setup, pcm []int16) (string, error) {
	d, err := openDecoder(ctx, r, options, setup)
	if err != nil {
		return "", err
	}
	defer d.close()
	u, ear := newUtterance(""), newEar()
	for chunk := range slices.Chunk(pcm, whisper.Rate) {
		ear.listen(chunk, u.add)
	}
	u.end(ear.flush())
	if err := d.finish(ctx, u); err != nil {
		return "", err
	}
	return d.textOf(u), nil
}

// acquire returns a server that is ready, starting one if need be. It must be released.
func (r *Recogniser) acquire(ctx context.Context, model string) (*sharedServer, error) {
	s, err := r.share(model)
	if err != nil {
		return nil, err
	}
	if err := s.Await(ctx); err != nil {
		r.release(s)
		return nil, err
	}
	return s, nil
}

func (r *Recogniser) share(model string) (*sharedServer, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.servers == nil {
		return nil, notices.RecogniserFailed.Err()
	}
	s := r.servers[model]
	if s == nil || closed(s.Exited()) {
		started, err := whisper.Start(model)
		if err != nil {
			return nil, err
		}
		s = &sharedServer{Server: started}
		r.servers[model] = s
	}
	s.users++
	if s.idle != nil {
		s.idle.Stop()
	}
	return s, nil
}

func (r *Recogniser) release(s *sharedServer) {
	r.mu.Lock()
	defer r.mu.Unlock()
	s.users--
	if s.users > 0 || closed(s.Exited()) {
		return
	}
	s.idle = time.AfterFunc(r.idleLimit, func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		if s.users == 0 {
			s.Stop()
		}
	})
}

func (r *Recogniser) lastLanguage() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.language
}

func (r *Recogniser) rememberLanguage(language string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.language = language
}

func closed(signal <-chan struct{}) bool {
	select {
	case <-signal:
		return true
	default:
		return false
	}
}
